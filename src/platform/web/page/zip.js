// Puts files in a zip, uncompressed, as in PKWARE's APPNOTE. A page has no call for that.

const CRC_TABLE = Int32Array.from({ length: 256 }, (_, crc) => {
  for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  return crc;
});
const UTF8_NAMES = 1 << 11;

/** @param {Uint8Array} bytes */
function crc32(bytes) {
  let crc = -1;
  for (let at = 0; at < bytes.length; at++) crc = (crc >>> 8) ^ CRC_TABLE[(crc ^ bytes[at]) & 0xff];
  return ~crc;
}

/**
 * A 32-bit number as two of the 16-bit ones that the headers are written in.
 * @param {number} value
 */
const wide = (value) => [value & 0xffff, value >>> 16];

/** @param {import("../common/archive.js").Files} files */
export function zip(files) {
  const now = new Date();
  const time = (now.getHours() << 11) | (now.getMinutes() << 5) | (now.getSeconds() >> 1);
  const date = ((now.getFullYear() - 1980) << 9) | ((now.getMonth() + 1) << 5) | now.getDate();
  const members = [];
  const directory = [];
  let offset = 0;
  for (const [path, bytes] of files) {
    const name = new TextEncoder().encode(path);
    const size = wide(bytes.length);
    const facts = [20, UTF8_NAMES, 0, time, date, ...wide(crc32(bytes)), ...size, ...size, name.length, 0];
    const header = Uint16Array.of(...wide(0x04034b50), ...facts);
    members.push(header, name, bytes);
    // Made on Unix, with a plain file's mode: some programs ignore UTF8_NAMES in a zip that says it is from DOS.
    directory.push(Uint16Array.of(...wide(0x02014b50), 0x314, ...facts, 0, 0, 0, 0, 0o100644, ...wide(offset)), name);
    offset += header.byteLength + name.length + bytes.length;
  }
  const list = new Blob(directory);
  if (files.size > 0xffff || offset + list.size >= 2 ** 32) throw new Error("that is too much for one zip");
  const end = Uint16Array.of(...wide(0x06054b50), 0, 0, files.size, files.size, ...wide(list.size), ...wide(offset), 0);
  return new Blob([...members, list, end], { type: "application/zip" });
}
