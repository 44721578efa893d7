// Runs the Khronos validator on each file, prints its errors and warnings, and fails if there are any.
const fs = require("fs");
const validator = require("gltf-validator");

async function main() {
  for (const path of process.argv.slice(2)) {
    const { issues } = await validator.validateBytes(new Uint8Array(fs.readFileSync(path)));
    for (const issue of issues.messages.filter((message) => message.severity <= 1)) {
      console.log(`${path}: ${issue.code} at ${issue.pointer}: ${issue.message}`);
      process.exitCode = 1;
    }
  }
}

main();
