// An instance's file system, which is in memory and its own.

export const BUNDLED = "/noisebox"; // scripts and fonts
export const SETTINGS = "/settings/noisebox"; // the user's work, which only the workbench has
export const DROPPED = "/dropped";
export const OUT = "/out";

const EIO = 29; // as Emscripten numbers it
const FILE_MODE = 0o100666;

export class Disk {
  #system;
  #unlink;
  /** @type {{ folder: string, node: import("./module.js").Node } | undefined} Where a file was last created. */
  #last;

  /**
   * @param {import("./module.js").Module["FS"]} system
   * @param {(path: string, bytes?: Uint8Array<ArrayBuffer>) => void} onChange Hears of each file that the C has
   *   finished or deleted. It finishes a file by renaming it, from a name that ends in ".part".
   */
  constructor(system, onChange) {
    const { rename, unlink } = system;
    this.#system = system;
    this.#unlink = unlink;
    system.rename = (from, to) => {
      rename(from, to);
      onChange(to, system.readFile(to));
    };
    system.unlink = (path) => {
      unlink(path);
      if (!path.endsWith(".part")) onChange(path);
    };
    for (const folder of [DROPPED, OUT, "/settings"]) system.mkdirTree(folder);
    system.chdir(OUT);
  }

  /**
   * @param {string} path
   * @param {Uint8Array} bytes They are not copied.
   */
  write(path, bytes) {
    this.#system.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    this.#system.writeFile(path, bytes, { canOwn: true });
  }

  /**
   * Writes many files that do not exist yet. It goes straight to their folders, since Emscripten is slow to follow a path.
   * @param {string} root
   * @param {import("./archive.js").Files} files They are not copied.
   */
  fill(root, files) {
    for (const [name, bytes] of files) {
      Object.assign(this.#create(`${root}/${name}`), { contents: bytes, usedBytes: bytes.length });
    }
  }

  /** @param {string} path */
  #create(path) {
    const cut = path.lastIndexOf("/");
    const folder = path.slice(0, cut);
    if (this.#last?.folder !== folder) {
      this.#system.mkdirTree(folder);
      this.#last = { folder, node: this.#system.lookupPath(folder).node };
    }
    const { node } = this.#last;
    return node.node_ops.mknod(node, path.slice(cut + 1), FILE_MODE, 0);
  }

  /**
   * Makes a file that is downloaded when it is first read. The C waits for that, which only a worker may do.
   * @param {string} path
   * @param {number} size
   * @param {URL} address
   */
  promise(path, size, address) {
    /** @type {Uint8Array | undefined} */
    let bytes;
    const fetchBytes = () => {
      const request = new XMLHttpRequest();
      try {
        request.open("GET", address, false);
        request.responseType = "arraybuffer";
        request.send();
      } catch (problem) {
        console.warn(problem);
      }
      if (request.status !== 200 || request.response.byteLength !== size) throw new this.#system.ErrnoError(EIO);
      return new Uint8Array(request.response);
    };
    const node = this.#create(path);
    Object.defineProperties(node, { usedBytes: { value: size }, contents: { get: () => (bytes ??= fetchBytes()) } });
  }

  /** @param {string} path A file or a folder, which may be missing. */
  remove(path) {
    const system = this.#system;
    if (!system.analyzePath(path).exists) return;
    if (!system.isDir(system.stat(path).mode)) return this.#unlink(path);
    for (const name of system.readdir(path)) if (name !== "." && name !== "..") this.remove(`${path}/${name}`);
    system.rmdir(path);
  }
}

/**
 * @param {string} folder
 * @param {string} path
 * @returns {string | undefined} The rest of the path, if it is inside the folder.
 */
export function inside(folder, path) {
  return path.startsWith(`${folder}/`) ? path.slice(folder.length + 1) : undefined;
}
