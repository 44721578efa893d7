// Reads and writes an instance's memory. It moves as it grows, so a view of it must not be kept.

export class Heap {
  #module;

  /** @param {() => import("./module.js").Module} module */
  constructor(module) {
    this.#module = module;
  }

  /**
   * @param {number} address
   * @param {number} size
   */
  view(address, size) {
    return this.#module().HEAPU8.subarray(address, address + size);
  }

  /**
   * @param {number} address
   * @param {Uint8Array} bytes
   */
  write(address, bytes) {
    this.#module().HEAPU8.set(bytes, address);
  }

  /** @param {number} address Of text that ends in a NUL. */
  text(address) {
    return this.#module().UTF8ToString(address);
  }

  /**
   * Cuts the text at a whole character if it does not fit.
   * @param {number} address
   * @param {number} room With the NUL.
   * @param {string} text
   */
  writeText(address, room, text) {
    const { written } = new TextEncoder().encodeInto(text, this.view(address, room - 1));
    this.#module().HEAPU8[address + written] = 0;
  }

  /**
   * @param {number} address
   * @param {number} count
   */
  integers(address, count) {
    return [...this.#module().HEAP32.subarray(address / 4, address / 4 + count)];
  }

  /**
   * Fills the three results by which the C asks for the size of an image or the window.
   * @param {number[]} addresses
   * @param {{ width: number, height: number, scale: number }} size
   */
  writeSize([width, height, scale], size) {
    const { HEAP32, HEAPF64 } = this.#module();
    HEAP32[width / 4] = size.width;
    HEAP32[height / 4] = size.height;
    HEAPF64[scale / 8] = size.scale;
  }
}
