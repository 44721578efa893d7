// The mouse, a pen, and the wheel.

import { canvas } from "./elements.js";
import { modifiersOf } from "./keys.js";
import { placeOf } from "./screen.js";

const NOTCHES_A_UNIT = [1 / 100, 1 / 3, 10]; // by deltaMode: pixels, lines and pages
const NOTCHES_A_PINCHED_PIXEL = 1 / 12;

/**
 * @param {import("./workbench.js").Workbench} workbench
 * @param {import("./stage.js").Stage} stage
 * @param {() => void} takeFocus
 */
export function connectMouse(workbench, stage, takeFocus) {
  /**
   * @param {string} type
   * @param {MouseEvent} event
   * @param {object} [more]
   */
  const pass = (type, event, more) => workbench.input({ type, ...placeOf(event), ...modifiersOf(event), ...more });
  const held = new Set();

  // Mouse events count clicks and report a second button, which pointer events do not.
  canvas.addEventListener("mousedown", (event) => {
    if (event.button > 2) return; // Back and Forward
    event.preventDefault();
    takeFocus();
    held.add(event.button);
    pass("press", event, { button: event.button + 1, clicks: event.detail });
  });
  addEventListener("mouseup", (event) => {
    if (!held.delete(event.button)) return;
    pass("release", event, { button: event.button + 1, clicks: event.detail });
    workbench.turn();
  });
  addEventListener("mousemove", (event) => (event.target === canvas || held.size > 0) && pass("move", event));
  canvas.addEventListener("mouseleave", (event) => pass("leave", event));
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());

  /** @param {WheelEvent} event */
  function turnWheel(event) {
    // A touchpad's pinch comes as a wheel with Ctrl. Anywhere but on the picture, that is the browser's zoom.
    if (event.ctrlKey && !stage.holds(placeOf(event))) return;
    event.preventDefault();
    const isPinch = event.ctrlKey && Math.abs(event.deltaY) < 50;
    const notches = isPinch ? NOTCHES_A_PINCHED_PIXEL : NOTCHES_A_UNIT[event.deltaMode];
    pass("wheel", event, { dx: event.deltaX * notches, dy: -event.deltaY * notches, ctrl: false });
  }
  canvas.addEventListener("wheel", turnWheel, { passive: false });
}
