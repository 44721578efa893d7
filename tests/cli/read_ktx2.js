// Prints what ktx-parse, the reader that three.js uses, finds in each KTX2 file.
const { readFileSync } = require("node:fs");
const ktx = require("ktx-parse");

/**
 * @param {string} prefix
 * @param {number} value
 */
const nameOf = (prefix, value) =>
  Object.keys(ktx)
    .find((key) => key.startsWith(prefix) && ktx[key] === value)
    ?.slice(prefix.length);

for (const path of process.argv.slice(2)) {
  const file = ktx.read(readFileSync(path));
  const [descriptor] = file.dataFormatDescriptor;
  const first = Buffer.from(file.levels[0].levelData.subarray(0, descriptor.bytesPlane[0]));
  console.log(
    path,
    nameOf("VK_FORMAT_", file.vkFormat),
    nameOf("KHR_DF_TRANSFER_", descriptor.transferFunction),
    [file.pixelWidth, file.pixelHeight, file.pixelDepth, file.faceCount].join("x"),
    file.levels.map((level) => level.levelData.length).join(","),
    first.toString("hex"),
  );
}
