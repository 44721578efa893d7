// Takes OpenEXR's large tables out of the compiled module, for platform/web/host/exr_tables.c to put back.

import { deflateSync } from "node:zlib";

const HEADER_BYTES = 8;
const DATA_SECTION = 11;

/**
 * The module's first data segment, which holds the constants.
 * @param {Buffer} module
 */
function constantsOf(module) {
  let at = HEADER_BYTES;
  function nextNumber() {
    for (let number = 0, weight = 1; ; weight *= 128) {
      number += (module[at] % 128) * weight;
      if (module[at++] < 128) return number;
    }
  }
  for (let section = module[at++], size = nextNumber(); section !== DATA_SECTION; ) {
    at += size;
    [section, size] = [module[at++], nextNumber()];
  }
  // The count of segments, then this one's flags, "i32.const", its address, "end" and its size.
  const [, , , address, , size] = Array.from({ length: 6 }, nextNumber);
  return { address, bytes: module.subarray(at, at + size) };
}

/**
 * Blanks the tables in the module, where they then compress to nothing, and gives the file that holds them.
 * @param {Buffer} module
 * @param {string} map The linker's. Its rows give an address, an inexact offset and a size.
 */
export function cutExrTables(module, map) {
  const constants = constantsOf(module);
  const parts = [...map.matchAll(/^ *(\w+) +\w+ +(\w{5,}) .*OPENEXR.*\.rodata/gm)].flatMap((row) => {
    const [address, size] = row.slice(1).map((digits) => Number.parseInt(digits, 16));
    const table = constants.bytes.subarray(address - constants.address).subarray(0, size);
    const packed = deflateSync(table);
    table.fill(0);
    return [Buffer.from(Uint32Array.of(address, size, packed.length).buffer), packed];
  });
  return Buffer.concat(parts);
}
