// Starts one instance of the compiled program, on the page, in a worker or under the tests.

import { unpack } from "./archive.js";
import { BUNDLED, Disk } from "./disk.js";
import { Heap } from "./heap.js";
import create from "./module.js";
import { RARE_SIZES } from "./rare.js";

/** @typedef {Record<string, (...values: number[]) => number | boolean | void>} Imports Those of imports.h. */
/** @typedef {{ code: WebAssembly.Module, bundled: ArrayBuffer }} Program */

/** The CancelReason of base/cancel.h. */
export const STOP = { none: 0, reload: 1, escape: 2, memory: 3, timeout: 4 };
/** From script/state.h. */
export const STATUS_WAITING = -2;

/**
 * @param {Program} program
 * @param {object} role
 * @param {(heap: Heap) => Imports} role.imports
 * @param {ConstructorParameters<typeof Disk>[1]} role.onFile
 * @param {(line: string) => void} role.print
 * @param {(line: string) => void} role.printErr
 */
export async function instantiate(program, { imports, onFile, print, printErr }) {
  const heap = new Heap(() => module);
  const [processId] = crypto.getRandomValues(new Uint32Array(1));
  const origin = performance.timeOrigin - Math.floor(performance.timeOrigin / 1e9) * 1e9;
  /** @type {import("./module.js").Module} */
  const module = await new Promise((resolve, reject) => {
    create({
      print,
      printErr,
      stdin: () => null,
      host: {
        js_is_workbench: () => false,
        js_has_window: () => true,
        js_clock: () => (origin + performance.now()) / 1000,
        js_process_id: () => processId,
        ...imports(heap),
      },
      /**
       * @param {WebAssembly.Imports} all
       * @param {(instance: WebAssembly.Instance) => void} receive
       */
      instantiateWasm(all, receive) {
        WebAssembly.instantiate(program.code, all).then(receive).catch(reject);
        return {};
      },
    }).then(resolve, reject);
  });
  const disk = new Disk(module.FS, onFile);
  disk.fill(BUNDLED, unpack(program.bundled));
  for (const [name, size] of Object.entries(RARE_SIZES)) {
    disk.promise(`${BUNDLED}/${name}`, size, new URL(`../rare/${name}`, import.meta.url));
  }
  return { module, disk };
}
