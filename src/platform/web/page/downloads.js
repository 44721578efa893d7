// Hands over what is written to the output folder. What the user asked for is downloaded at once. What a script saves
// by itself is only offered, since it may do so at every key.

import { DROPPED, OUT, inside } from "../common/disk.js";
import { hideNotice, showNotice } from "./notices.js";
import { zip } from "./zip.js";

const QUIET_MILLISECONDS = 1000; // after which no more files are expected

/**
 * @param {string} path Only its last part counts.
 * @param {Blob} contents
 */
export function download(path, contents) {
  const href = URL.createObjectURL(contents);
  Object.assign(document.createElement("a"), { href, download: path.replace(/.*\//, "") }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export class Downloads {
  /** @type {import("../common/archive.js").Files} By their names inside the output folder. */
  #waiting = new Map();
  #timer = 0;

  /**
   * @param {import("./workbench.js").Workbench} workbench
   * @param {(path: string) => void} forget Deletes a file or folder from the instances.
   */
  constructor(workbench, forget) {
    workbench.on("download", ({ name }) => {
      const paths = [...this.#waiting.keys()].filter((path) => path === name || inside(name, path));
      this.#handOver(paths, this.#waiting.has(name) ? undefined : name);
      forget(`${OUT}/${name.split("/")[0]}`);
    });
  }

  /**
   * @param {string} path
   * @param {Uint8Array<ArrayBuffer>} [bytes]
   */
  note(path, bytes) {
    // The user's own file has been saved, and the page has only a copy of it.
    if (bytes && inside(DROPPED, path)) download(path, new Blob([bytes]));
    const name = inside(OUT, path);
    if (!name || /(^|\/)\.[^/]*$/.test(name)) return;
    if (bytes) this.#waiting.set(name, bytes);
    else this.#waiting.delete(name);
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#offer(), QUIET_MILLISECONDS);
  }

  #offer() {
    const names = [...this.#waiting.keys()];
    if (names.length === 0) return hideNotice("saved");
    showNotice("saved", `The script saved ${names.length === 1 ? names[0] : `${names.length} files`}.`, {
      Download: () => this.#handOver(names, names.length > 1 ? "noisebox-files" : undefined),
    });
  }

  /**
   * @param {string[]} paths
   * @param {string} [folder] Names the zip that they go in, whose paths begin with it. Without it, there is one file.
   */
  #handOver(paths, folder) {
    const files = [...this.#waiting].filter(([path]) => paths.includes(path));
    const above = (folder ?? "").lastIndexOf("/") + 1;
    const members = new Map(files.map(([path, bytes]) => [path.slice(above), bytes]));
    try {
      if (folder) download(`${folder}.zip`, zip(members));
      else download(files[0][0], new Blob([files[0][1]]));
      for (const [path] of files) this.#waiting.delete(path);
    } catch (problem) {
      showNotice("download", `The download failed: ${/** @type {Error} */ (problem).message}.`);
    }
    this.#offer();
  }
}
