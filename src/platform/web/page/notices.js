// What the page itself has to say: loading, failure, and notices that stay until they are dealt with. All is text.

import { element } from "./elements.js";

const cover = element("cover", HTMLElement);
const coverText = element("cover-text", HTMLElement);
const bar = element("loading", HTMLProgressElement);
const list = element("notices", HTMLElement);
let hasFailed = false;

/**
 * @param {string} label
 * @param {() => void} action
 */
function button(label, action) {
  return Object.assign(document.createElement("button"), { textContent: label, onclick: action });
}

/** @param {number} fraction */
export function showLoading(fraction) {
  bar.value = fraction;
}

export function hideLoading() {
  cover.hidden = !hasFailed;
}

/**
 * Covers the page for good.
 * @param {string} text
 * @param {Record<string, () => void>} [actions] By label, besides loading again.
 */
export function showFailure(text, actions) {
  if (hasFailed) return;
  hasFailed = true;
  cover.hidden = false;
  coverText.textContent = text;
  const all = { "Load again": () => location.reload(), ...actions };
  bar.replaceWith(...Object.entries(all).map(([label, action]) => button(label, action)));
}

/** @param {string} topic */
export function hideNotice(topic) {
  document.getElementById(`notice-${topic}`)?.remove();
}

/**
 * @param {string} topic It takes the place of an earlier notice on the same.
 * @param {string} text
 * @param {Record<string, () => void>} [actions] By label.
 */
export function showNotice(topic, text, actions) {
  hideNotice(topic);
  const notice = Object.assign(document.createElement("p"), { id: `notice-${topic}` });
  const all = { ...actions, Close: () => hideNotice(topic) };
  notice.append(text, ...Object.entries(all).map(([label, action]) => button(label, action)));
  notice.onmousedown = (event) => event.preventDefault(); // the keys stay with the workbench
  list.append(notice);
}
