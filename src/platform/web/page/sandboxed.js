// Starts the page in <iframe sandbox="allow-scripts">. Such a frame has no origin, so without special headers it may
// load no module, fetch no file and start no worker from its own site. It may load plain scripts, so the build also
// writes the site as two of those, and this serves the files from them.
{
  const folder = new URL("../", /** @type {HTMLScriptElement} */ (document.currentScript).src).href;
  /** @type {Map<string, Uint8Array<ArrayBuffer>>} By their addresses on the site. */
  const files = new Map();
  /** @type {Map<string, string>} */
  const modules = new Map();

  /**
   * @param {string} name
   * @param {string} base64url
   */
  function receive(name, base64url) {
    const text = atob(base64url.replaceAll("-", "+").replaceAll("_", "/"));
    const bytes = new Uint8Array(text.length);
    for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
    files.set(folder + name, bytes);
  }

  /** @param {string} source */
  const scriptAddress = (source) => URL.createObjectURL(new Blob([source], { type: "text/javascript" }));

  /**
   * The address of a copy of a module, which imports copies in turn.
   * @param {string} address
   * @returns {string}
   */
  function copyOf(address) {
    const made =
      modules.get(address) ??
      scriptAddress(
        new TextDecoder()
          .decode(files.get(address))
          .replace(/(?<=\bfrom")\.[^"]+/g, (name) => copyOf(new URL(name, address).href))
          .replaceAll("import.meta.url", JSON.stringify(address)),
      );
    modules.set(address, made);
    return made;
  }

  // Nor may a worker be a module here, so a plain one imports it, and holds what it is sent until then.
  class CopiedWorker extends Worker {
    /** @param {string | URL} address */
    constructor(address) {
      super(
        scriptAddress(`
          const held = [];
          onmessage = (event) => held.push(event);
          import("${copyOf(`${address}`)}").then(() => held.forEach(onmessage), reportError);`),
      );
    }
  }

  /** @param {string} name */
  const load = (name) =>
    new Promise((onload, onerror) => {
      document.head.append(Object.assign(document.createElement("script"), { src: folder + name, onload, onerror }));
    });

  Object.assign(window, {
    noiseboxFile: receive,
    fetch: async (/** @type {URL} */ address) => new Response(files.get(`${address}`)),
    Worker: CopiedWorker,
  });
  Promise.all([load("sandboxed/program.js"), load("sandboxed/bundled.js")])
    .then(() => import(copyOf(`${folder}page/main.js`)))
    .catch(() => {
      const text = "noisebox could not be downloaded. Check the connection, and load the page again.";
      /** @type {HTMLElement} */ (document.getElementById("cover-text")).textContent = text;
    });
}
