// Turns fingers into the mouse. A tap clicks, and a long press is the right button. One finger drags, unless it goes
// up or down a pane, which scrolls it. Two fingers pan and zoom the picture.

import { canvas } from "./elements.js";
import { placeOf } from "./screen.js";

/** @typedef {{ x: number, y: number }} Place */

const SLOP = 8; // CSS pixels that a tap may wander
const LONG_PRESS = 450; // milliseconds, as are the next two
const DOUBLE_TAP = 350;
const GLIDE = 325; // in which a flick slows to 1/e
const ZOOM_A_NOTCH = 1.12; // as in state/camera.lua

/**
 * @param {Place} a
 * @param {Place} b
 */
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

class Fingers {
  #workbench;
  #stage;
  /** @type {"none" | "undecided" | "drag" | "scroll" | "pinch" | "over"} */
  #gesture = "none";
  #start = { x: 0, y: 0, time: 0 };
  #last = { x: 0, y: 0, time: 0, spread: 1 };
  #tap = { x: 0, y: 0, time: -Infinity, clicks: 0 };
  #speed = 0; // of a scroll, in real pixels a millisecond
  #glide = 0;

  /**
   * @param {import("./workbench.js").Workbench} workbench
   * @param {import("./stage.js").Stage} stage
   */
  constructor(workbench, stage) {
    this.#workbench = workbench;
    this.#stage = stage;
  }

  /**
   * @param {Place[]} places Of all that are down.
   * @param {number} time
   */
  change(places, time) {
    cancelAnimationFrame(this.#glide);
    const before = this.#gesture;
    if (before === "none") this.#start = { ...places[0], time };
    if (before === "drag" || before === "pinch") this.#button("release", this.#last, before === "drag" ? 1 : 3);
    if (places.length === 0) {
      if (before === "undecided") this.#click(time);
      if (before === "scroll" && time - this.#last.time < 80) this.#keepGliding(time);
      this.#workbench.input({ type: "leave" });
      this.#gesture = "none";
      return;
    }
    this.#last = summarise(places, time);
    const canPinch = places.length === 2 && this.#stage.holds(this.#start);
    this.#gesture = before === "none" && places.length === 1 ? "undecided" : canPinch ? "pinch" : "over";
    this.#send("move", this.#last);
    if (canPinch) this.#button("press", this.#last, 3);
  }

  /**
   * @param {Place[]} places
   * @param {number} time
   */
  move(places, time) {
    const now = summarise(places, time);
    if (this.#gesture === "undecided") this.#decide(now);
    if (this.#gesture === "undecided") return;
    if (this.#gesture === "scroll") {
      this.#speed = (this.#speed + (now.y - this.#last.y) / Math.max(1, time - this.#last.time)) / 2;
      this.#scroll(now.y - this.#last.y);
    }
    if (this.#gesture === "drag" || this.#gesture === "pinch") this.#send("move", now);
    if (this.#gesture === "pinch") {
      this.#send("wheel", now, { dy: Math.log(now.spread / this.#last.spread) / Math.log(ZOOM_A_NOTCH) });
    }
    this.#last = now;
  }

  /** The system has taken the fingers, so there was no tap. */
  cancel() {
    if (this.#gesture === "undecided") this.#gesture = "over";
  }

  /** @param {Place & { time: number }} now */
  #decide(now) {
    const start = this.#start;
    if (distance(now, start) < SLOP * devicePixelRatio) return;
    const isUpright = Math.abs(now.y - start.y) > Math.abs(now.x - start.x);
    const scrolls = isUpright && !this.#stage.holds(start) && now.time - start.time < LONG_PRESS;
    this.#gesture = scrolls ? "scroll" : "drag";
    this.#speed = 0;
    if (!scrolls) this.#button("press", start, 1);
  }

  /** @param {number} time */
  #click(time) {
    const start = this.#start;
    const follows = time - this.#tap.time < DOUBLE_TAP && distance(start, this.#tap) < 3 * SLOP * devicePixelRatio;
    this.#tap = { ...start, time, clicks: follows ? this.#tap.clicks + 1 : 1 };
    const button = time - start.time < LONG_PRESS ? 1 : 3;
    for (const type of ["press", "release"]) this.#button(type, start, button, this.#tap.clicks);
  }

  /** @param {number} before */
  #keepGliding(before) {
    this.#glide = requestAnimationFrame((time) => {
      const elapsed = Math.max(0, time - before);
      this.#scroll(this.#speed * elapsed);
      this.#speed *= Math.exp(-elapsed / GLIDE);
      if (Math.abs(this.#speed) > 0.05) this.#keepGliding(time);
    });
  }

  /** @param {number} pixels */
  #scroll(pixels) {
    this.#send("wheel", this.#start, { dy: pixels / this.#stage.notch });
  }

  /**
   * @param {string} type
   * @param {Place} place
   * @param {number} button
   */
  #button(type, place, button, clicks = 1) {
    this.#send(type, place, { button, clicks });
  }

  /**
   * @param {string} type
   * @param {Place} place
   * @param {object} [more]
   */
  #send(type, { x, y }, more) {
    this.#workbench.input({ type, x, y, ...more });
  }
}

/**
 * The middle of the first two fingers, and how far apart they are.
 * @param {Place[]} places
 * @param {number} time
 */
function summarise([a, b = a], time) {
  return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2, time, spread: Math.max(1, distance(a, b)) };
}

/**
 * @param {import("./workbench.js").Workbench} workbench
 * @param {import("./stage.js").Stage} stage
 * @param {() => void} afterTouch Called while the browser still counts it as the user's own action.
 */
export function connectTouch(workbench, stage, afterTouch) {
  const fingers = new Fingers(workbench, stage);
  /** @param {TouchEvent} event */
  function follow(event) {
    if (event.cancelable) event.preventDefault(); // or mouse events would follow
    const places = Array.from(event.targetTouches, placeOf);
    if (event.type === "touchmove") return fingers.move(places, event.timeStamp);
    if (event.type === "touchcancel") fingers.cancel();
    fingers.change(places, event.timeStamp);
    if (event.type !== "touchend") return;
    workbench.turn();
    afterTouch();
  }
  for (const type of /** @type {const} */ (["touchstart", "touchmove", "touchend", "touchcancel"])) {
    canvas.addEventListener(type, follow, { passive: false });
  }
}
