// The browser's half of command.js.

import { unpack } from "./site/common/archive.js";
import { BUNDLED, OUT, inside } from "./site/common/disk.js";
import { STOP, instantiate } from "./site/common/instance.js";

async function run({ program, project, words, input, keepsFiles }, result) {
  const files = new Map();
  const { module, disk } = await instantiate(program, {
    imports: () => ({ js_has_window: () => false, js_set_deadline() {}, js_report_progress() {} }),
    onFile: (path, bytes) => keepsFiles && bytes && inside(OUT, path) && files.set(inside(OUT, path), bytes),
    print: (line) => (result.out += `${line}\n`),
    printErr: (line) => (result.err += `${line}\n`),
  });
  for (const [name, bytes] of unpack(project)) disk.write(`${BUNDLED}/${name}`, bytes);
  disk.write(`${BUNDLED}/input.lua`, new TextEncoder().encode(input));
  module.FS.chdir(BUNDLED);
  module.callMain(words);
  result.status = result.err ? 2 : module._web_serve(STOP.none);
  result.files = [...files];
}

self.onmessage = async ({ data }) => {
  const result = { status: -1, out: "", err: "", files: [] };
  await run(data, result).catch((problem) => (result.err += `${problem.stack ?? problem}\n`));
  self.postMessage(result);
};
