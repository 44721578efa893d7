// Where the sketch's picture is. A gesture means one thing on it, and another on the panes that scroll.

export class Stage {
  /** @type {number[] | undefined} */
  #box;
  /** Real pixels that a notch of the wheel scrolls. */
  notch = 60;

  /** @param {import("./workbench.js").Workbench} workbench */
  constructor(workbench) {
    workbench.on("stage", ({ box, notch }) => {
      this.#box = box;
      this.notch = notch;
    });
  }

  /** @param {{ x: number, y: number }} place */
  holds({ x, y }) {
    const [left, top, width, height] = this.#box ?? [0, 0, 0, 0];
    return x >= left && y >= top && x < left + width && y < top + height;
  }
}
