// Starts the page, or says why it cannot. It is plain ES5, for the sake of the browsers that it turns away.
(function () {
  // A module whose one function makes a vector.
  var WITH_VECTORS = [
    0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123, 3, 2, 1, 0, 10, 8, 1, 6, 0, 65, 0, 253, 15, 11,
  ];

  function hasModuleWorkers() {
    var isAsked = false;
    var options = Object.defineProperty({}, "type", {
      get: function () {
        isAsked = true;
        throw new Error("only asking");
      },
    });
    try {
      new Worker("", options);
    } catch (_thrown) {
      return isAsked;
    }
    return false;
  }

  /** @param {string} text */
  function refuse(text) {
    /** @type {HTMLElement} */ (document.getElementById("cover-text")).textContent = text;
    /** @type {HTMLElement} */ (document.getElementById("loading")).style.display = "none";
  }

  var isRecent =
    typeof WebAssembly === "object" &&
    WebAssembly.validate(new Uint8Array(WITH_VECTORS)) &&
    typeof DecompressionStream === "function" &&
    hasModuleWorkers();
  if (!isRecent) {
    refuse(
      "This browser is too old for noisebox, or has WebAssembly turned off. " +
        "It needs Chrome or Edge 103, Firefox 114 or Safari 16.4, or later."
    );
  } else if (location.protocol === "file:") {
    refuse("A browser cannot run noisebox straight from a file. Put this folder on a web server.");
  } else {
    var main = document.createElement("script");
    var isSandboxed = window.origin === "null";
    main.type = isSandboxed ? "" : "module";
    main.src = /** @type {HTMLScriptElement} */ (document.currentScript).src.replace(
      /start\.js$/,
      isSandboxed ? "sandboxed.js" : "main.js"
    );
    main.onerror = function () {
      refuse("noisebox could not be downloaded. Check the connection, and load the page again.");
    };
    document.head.appendChild(main);
  }
})();
