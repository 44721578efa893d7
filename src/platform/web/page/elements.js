// The parts of index.html.

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} kind
 * @returns {T}
 */
export function element(id, kind) {
  const found = document.getElementById(id);
  if (found instanceof kind) return found;
  throw new Error(`the page has no #${id}`);
}

export const canvas = element("screen", HTMLCanvasElement);
export const textArea = element("typing", HTMLTextAreaElement);

/** The folder that the site is served from. What it stores is kept under this name. */
export const SITE = new URL("../../", import.meta.url);
