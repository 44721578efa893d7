// Runs the program's command line in the browser's build, in a worker of Chromium as a script is.
// `node tests/web/command.js WORD...` does that once, and saves what is written in the working folder.

import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname } from "node:path";
import { fileURLToPath } from "node:url";
import { serve } from "../../src/install/web/server.mjs";
import { PROJECT, SITE, launch, packed, versionOf } from "./chromium.js";

/**
 * Gives `run(words, input)` and `close()`. The working folder has the project, and `input` as input.lua.
 * A run gives its `status`, `out` and `err`, and the `files` that it wrote in /out if `keepsFiles`.
 */
export async function openCommandLine(browser, { keepsFiles = false } = {}) {
  const folder = mkdtempSync(`${tmpdir()}/noisebox-`);
  cpSync(`${SITE}/${versionOf(SITE)}`, `${folder}/site`, { recursive: true });
  cpSync(`${SITE}/../modules`, `${folder}/site`, { recursive: true }); // the site has them only joined together
  cpSync(`${PROJECT}/tests/web/command_worker.js`, `${folder}/worker.js`);
  writeFileSync(`${folder}/project.bin`, await packed(["tests", "docs", "src", "README.md"]));
  writeFileSync(`${folder}/index.html`, "<!doctype html>");
  const { server, address } = await serve(folder, 0);
  const page = await browser.newPage();
  await page.goto(address);
  await page.evaluate(async () => {
    const { loadProgram } = await import("./site/page/loading.js");
    globalThis.program = await loadProgram(() => {});
    globalThis.project = await (await fetch("project.bin")).arrayBuffer();
  });

  function inPage(order) {
    const worker = new Worker("worker.js", { type: "module" });
    worker.postMessage({ program: globalThis.program, project: globalThis.project, ...order });
    return new Promise((resolve, reject) => {
      worker.onmessage = ({ data }) => resolve(data);
      worker.onerror = ({ message }) => reject(new Error(message));
    }).finally(() => worker.terminate());
  }

  return {
    run: (words, input = "") => page.evaluate(inPage, { words, input, keepsFiles }),
    async close() {
      await page.close();
      server.close();
      rmSync(folder, { recursive: true });
    },
  };
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const browser = await launch();
  const commandLine = await openCommandLine(browser, { keepsFiles: true });
  const { status, out, err, files } = await commandLine.run([...process.argv.slice(2), "--out", "/out"]);
  await commandLine.close();
  await browser.close();
  for (const [name, bytes] of files) {
    mkdirSync(dirname(name), { recursive: true });
    writeFileSync(name, bytes);
  }
  process.stdout.write(out);
  process.stderr.write(err);
  process.exitCode = status;
}
