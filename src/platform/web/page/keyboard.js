// Keys and text, through a hidden text area. The browser applies the layout, dead keys and the input method there,
// and the change in its contents is what was typed. A phone's keyboard gives nothing else.

import { textArea } from "./elements.js";
import { modifiersOf, nameOf, ownerOf } from "./keys.js";

const PADDING = "        "; // gives a phone's Backspace something to delete
const LONGEST_EVENT = 512; // characters, to fit an Event of window/event.h
const COMPOSING = 229; // the keyCode of a key that an input method has taken

export class Keyboard {
  #workbench;
  #isEditing = false;
  #isComposing = false;
  #isTouched = matchMedia("(pointer: coarse)").matches;

  /** @param {import("./workbench.js").Workbench} workbench */
  constructor(workbench) {
    this.#workbench = workbench;
    workbench.provide((heap) => ({
      js_set_text_area: (box) => this.#placeTextArea(box ? heap.integers(box, 4) : undefined),
    }));
    textArea.addEventListener("keydown", (event) => this.#press(event));
    textArea.addEventListener("keyup", (event) => this.#pass("key_up", event));
    textArea.addEventListener("input", () => this.#isComposing || this.#takeText());
    textArea.addEventListener("compositionstart", () => (this.#isComposing = true));
    textArea.addEventListener("compositionupdate", ({ data }) => this.#compose(data));
    textArea.addEventListener("compositionend", () => {
      this.#isComposing = false;
      this.#compose("");
      this.#takeText();
    });
    addEventListener("focus", () => document.activeElement === document.body && this.focus());
    this.#reset();
  }

  /** @param {boolean} [byTouch] */
  focus(byTouch) {
    this.#isTouched = byTouch ?? this.#isTouched;
    const mode = this.#isTouched && !this.#isEditing ? "none" : "text";
    // A phone looks at the mode only as the focus arrives.
    if (textArea.inputMode !== mode || (byTouch && this.#isEditing && !this.#hasKeyboardUp())) textArea.blur();
    textArea.inputMode = mode;
    textArea.focus({ preventScroll: true });
  }

  #hasKeyboardUp() {
    return document.body.clientHeight < 0.7 * screen.height;
  }

  /** @param {number[]} [box] The caret's, in real pixels, while text is being edited. */
  #placeTextArea(box) {
    const wasEditing = this.#isEditing;
    this.#isEditing = box !== undefined;
    const [left, top, , height] = (box ?? [0, 0, 0, 0]).map((pixels) => `${pixels / devicePixelRatio}px`);
    Object.assign(textArea.style, { left, top, height });
    const mustFollow = this.#isTouched && wasEditing !== this.#isEditing && document.activeElement === textArea;
    if (mustFollow) queueMicrotask(() => this.focus());
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (event.isComposing || event.keyCode === COMPOSING || event.key === "Unidentified") return;
    if (event.shiftKey && event.key === "Insert") return; // the paste event follows
    const owner = ownerOf(event, this.#isEditing);
    if (owner === "browser") return;
    this.#pass("key", event);
    if (owner === "both") return;
    event.preventDefault();
    if (modifiersOf(event).ctrl) this.#workbench.turn(); // it may copy or download
  }

  /**
   * @param {string} type
   * @param {KeyboardEvent} event
   */
  #pass(type, event) {
    this.#workbench.input({ type, text: nameOf(event), repeated: event.repeat, ...modifiersOf(event) });
  }

  /** @param {string} text */
  #compose(text) {
    this.#workbench.input({ type: "compose", text, caret: [...text].length });
  }

  /** @param {string} name */
  #tap(name) {
    for (const type of ["key", "key_up"]) this.#workbench.input({ type, text: name });
  }

  #takeText() {
    const { value } = textArea;
    let kept = 0;
    while (kept < PADDING.length && value[kept] === PADDING[kept]) kept++;
    for (let deleted = kept; deleted < PADDING.length; deleted++) this.#tap("backspace");
    for (const [text] of value.slice(kept).matchAll(new RegExp(`\\n|[^\\n]{1,${LONGEST_EVENT}}`, "gu"))) {
      if (text === "\n") this.#tap("return");
      else this.#workbench.input({ type: "text", text });
    }
    this.#reset();
  }

  #reset() {
    textArea.value = PADDING;
    textArea.setSelectionRange(PADDING.length, PADDING.length);
  }
}
