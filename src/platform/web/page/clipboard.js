// The clipboard. The workbench reads it on the spot, but a browser hands it over only with a paste, or later.

import { textArea } from "./elements.js";
import { showNotice } from "./notices.js";

/**
 * For a page that is not served securely, and so has no navigator.clipboard.
 * @param {string} text
 */
function copyByCommand(text) {
  /** @param {ClipboardEvent} event */
  function fill(event) {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  }
  addEventListener("copy", fill);
  const isCopied = document.execCommand("copy");
  removeEventListener("copy", fill);
  if (!isCopied) showNotice("clipboard", "The browser did not allow copying.");
}

/** @param {string} text */
export function copy(text) {
  if (navigator.clipboard) navigator.clipboard.writeText(text).catch(() => copyByCommand(text));
  else copyByCommand(text);
}

/** @param {import("./workbench.js").Workbench} workbench */
export function connectClipboard(workbench) {
  /** @type {{ bytes: Uint8Array, until: number } | undefined} */
  let pasted;

  /** @param {string} text */
  function paste(text) {
    // The workbench may be holding events back, for up to a second.
    pasted = { bytes: new TextEncoder().encode(`${text}\0`), until: performance.now() + 2000 };
    workbench.input({ type: "key", text: "v", ctrl: true });
  }

  // For Paste in a menu. It pastes nothing for now, and Ctrl+V follows once the browser has answered.
  async function ask() {
    try {
      paste(await navigator.clipboard.readText());
    } catch {
      showNotice("clipboard", "The browser did not allow reading the clipboard. Ctrl+V pastes.");
    }
  }

  textArea.addEventListener("paste", (event) => {
    event.preventDefault();
    paste(event.clipboardData?.getData("text/plain") ?? "");
  });
  workbench.provide((heap) => ({
    js_set_clipboard(text) {
      pasted = undefined;
      copy(heap.text(text));
    },
    js_clipboard(text, room) {
      if (room === 0 && pasted && performance.now() > pasted.until) pasted = undefined;
      if (room === 0 && !pasted) ask();
      const bytes = pasted?.bytes ?? new Uint8Array(1);
      if (bytes.length <= room) heap.write(text, bytes);
      return bytes.length;
    },
  }));
}
