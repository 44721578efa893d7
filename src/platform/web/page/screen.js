// The canvas, with one pixel for each of the display's.

import { canvas } from "./elements.js";

const size = { width: 1, height: 1, scale: 1 };

/**
 * Where a pointer is, in the picture's pixels.
 * @param {{ clientX: number, clientY: number }} event
 */
export function placeOf({ clientX, clientY }) {
  const { left, top } = canvas.getBoundingClientRect();
  return { x: (clientX - left) * size.scale, y: (clientY - top) * size.scale };
}

/** @param {ResizeObserverEntry} [entry] */
function measure(entry) {
  const room = document.body.getBoundingClientRect();
  const scale = devicePixelRatio;
  const [width, height] = [room.width * scale, room.height * scale];
  // Only the browser knows how it rounds. Safari does not say, and a simulated display says what the real one has.
  const exact = entry?.devicePixelContentBoxSize?.[0];
  const isExact = exact && Math.abs(exact.inlineSize - width) <= 1 && Math.abs(exact.blockSize - height) <= 1;
  size.width = Math.max(1, isExact ? exact.inlineSize : Math.round(width));
  size.height = Math.max(1, isExact ? exact.blockSize : Math.round(height));
  size.scale = scale;
}

/** @param {() => void} onChange */
function watchSize(onChange) {
  const observer = new ResizeObserver(([entry]) => {
    measure(entry);
    onChange();
  });
  const knowsPixels = "devicePixelContentBoxSize" in ResizeObserverEntry.prototype;
  (function watchRatio() {
    observer.disconnect();
    observer.observe(document.body, knowsPixels ? { box: "device-pixel-content-box" } : {});
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", watchRatio, { once: true });
  })();
  // A phone's keyboard covers the page without resizing it.
  const viewport = window.visualViewport;
  viewport?.addEventListener("resize", () => {
    const isCovered = viewport.scale === 1 && viewport.height < innerHeight - 1;
    document.body.style.height = isCovered ? `${viewport.height}px` : "";
    if (isCovered) scrollTo(0, 0);
  });
}

/**
 * @param {import("./workbench.js").Workbench} workbench
 * @param {() => void} onPresent
 */
export function connectScreen(workbench, onPresent) {
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: false }));
  measure();
  watchSize(() => workbench.input({ type: "resize" }));
  workbench.provide((heap) => ({
    js_measure_window: (...addresses) => heap.writeSize(addresses, size),
    js_present(address, width, height, changed) {
      if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
      canvas.style.width = `${width / size.scale}px`;
      canvas.style.height = `${height / size.scale}px`;
      const { buffer, byteOffset, length } = heap.view(address, 4 * width * height);
      const picture = new ImageData(new Uint8ClampedArray(buffer, byteOffset, length), width);
      const [left, top, columns, rows] = heap.integers(changed, 4);
      context.putImageData(picture, 0, 0, left, top, columns, rows);
      onPresent();
    },
    js_set_title(title) {
      document.title = heap.text(title);
    },
    js_set_cursor(name) {
      canvas.style.cursor = heap.text(name);
    },
  }));
}
