// Many files as one: the length of a JSON list of [name, size], in four bytes; the list; and then each file.

/** @typedef {Map<string, Uint8Array<ArrayBuffer>>} Files */

/** @param {Files} files */
export function pack(files) {
  const list = new TextEncoder().encode(JSON.stringify([...files].map(([name, bytes]) => [name, bytes.length])));
  return new Blob([new Uint32Array([list.length]), list, ...files.values()]);
}

/**
 * @param {ArrayBuffer} archive
 * @returns {Files} Views of the archive.
 */
export function unpack(archive) {
  const [length] = new Uint32Array(archive, 0, 1);
  const files = new Map();
  let at = 4 + length;
  for (const [name, size] of JSON.parse(new TextDecoder().decode(new Uint8Array(archive, 4, length)))) {
    files.set(name, new Uint8Array(archive, at, size));
    at += size;
  }
  return files;
}
