// Files and folders that are dropped on the page, or chosen. Both instances get a copy, and then the workbench is told.

import { DROPPED, inside } from "../common/disk.js";
import { element } from "./elements.js";
import { showNotice } from "./notices.js";

const MOST_BYTES = 512 << 20;
const MOST_FILES = 2000;
// These name other files, so they are the ones to open.
const LEADS = /\.(lua|obj)$/i;
// These describe another file, so they are not opened if that is dropped with them.
const SIDECAR = /\.(json|mtl|prj|tfw|wld|msk|aux\.xml|tiff?w)$/i;

/**
 * @param {FileSystemEntry} entry
 * @returns {AsyncGenerator<[string, File]>}
 */
async function* filesIn(entry) {
  if (entry.isFile) {
    const file = /** @type {FileSystemFileEntry} */ (entry);
    yield [entry.fullPath, await new Promise((resolve, reject) => file.file(resolve, reject))];
    return;
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return;
    for (const inner of batch) if (!inner.name.startsWith(".")) yield* filesIn(inner);
  }
}

/**
 * @param {(FileSystemEntry | File)[]} items
 * @returns {Promise<import("../common/archive.js").Files>} By their paths in the instances.
 */
async function readAll(items) {
  /** @type {[string, File][]} */
  const found = [];
  let size = 0;
  for (const item of items) {
    for await (const [path, file] of item instanceof File ? [[`/${item.name}`, item]] : filesIn(item)) {
      size += /** @type {File} */ (file).size;
      if (size > MOST_BYTES) throw new Error(`a page takes at most ${MOST_BYTES >> 20} MiB`);
      if (found.length === MOST_FILES) throw new Error(`a page takes at most ${MOST_FILES} files`);
      found.push([DROPPED + path, /** @type {File} */ (file)]);
    }
  }
  const files = new Map();
  for (const [path, file] of found) files.set(path, new Uint8Array(await file.arrayBuffer()));
  return files;
}

/**
 * Whether a path belongs to a dropped file or folder: as a file inside it, or as one that describes it.
 * @param {string} path
 * @param {string} owner
 */
function belongsTo(path, owner) {
  const described = path.replace(SIDECAR, "");
  if (inside(owner, path)) return true;
  return described !== path && !SIDECAR.test(owner) && [owner, owner.replace(/\.[^./]*$/, "")].includes(described);
}

/**
 * @param {import("./workbench.js").Workbench} workbench
 * @param {(path: string, bytes?: Uint8Array<ArrayBuffer>) => void} share With no bytes, it deletes the file.
 */
export function connectDrops(workbench, share) {
  /** @type {Set<string>} */
  const earlier = new Set();

  /**
   * What is dropped under an earlier name must not be read with the earlier one's note or modules.
   * @param {string} item
   */
  function forgetEarlier(item) {
    for (const path of earlier) {
      const isReplaced = earlier.has(item) || inside(item, path);
      if (isReplaced && belongsTo(path, item) && earlier.delete(path)) share(path);
    }
  }

  /** @param {(FileSystemEntry | File)[]} items */
  async function open(items) {
    try {
      const files = await readAll(items);
      for (const item of items) forgetEarlier(`${DROPPED}/${item.name}`);
      for (const [path, bytes] of files) {
        earlier.add(path);
        share(path, bytes);
      }
    } catch (problem) {
      return showNotice("drop", `That could not be read: ${/** @type {Error} */ (problem).message}.`);
    }
    const names = items.map((item) => item.name);
    const main = names.find((name) => LEADS.test(name)) ?? names.find((name) => !SIDECAR.test(name)) ?? names[0];
    if (names.length === 1 && /\.lua$/i.test(main)) workbench.tell({ kind: "script", path: `${DROPPED}/${main}` });
    else if (main) workbench.input({ type: "drop", text: `${DROPPED}/${main}` });
  }

  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    open([...(event.dataTransfer?.items ?? [])].flatMap((item) => item.webkitGetAsEntry() ?? item.getAsFile() ?? []));
  });
  const chooser = element("chooser", HTMLInputElement);
  chooser.addEventListener("change", () => open([...(chooser.files ?? [])]).then(() => (chooser.value = "")));
  workbench.on("choose_file", () => chooser.click());
}
