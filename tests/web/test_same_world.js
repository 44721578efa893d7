// Pixels, numbers, checks and exported files are those of the native build.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { mkdtempSync, readFileSync, readdirSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { after, before, test } from "node:test";
import { promisify } from "node:util";
import { NATIVE, PROJECT, launch } from "./chromium.js";
import { openCommandLine } from "./command.js";

let browser;
let commandLine;
before(async () => {
  browser = await launch();
  commandLine = await openCommandLine(browser, { keepsFiles: true });
});
after(async () => {
  await commandLine.close();
  await browser.close();
});

/** Runs a command in both builds, with OUT standing for the output folder, and gives what each made of it. */
async function onBoth(command) {
  const folder = mkdtempSync(`${tmpdir()}/noisebox-`);
  const words = (out) => `${command} --out OUT`.split(" ").map((word) => word.replace("OUT", out));
  const [{ stdout }, web] = await Promise.all([
    promisify(execFile)(NATIVE, words(folder), { cwd: PROJECT }),
    commandLine.run(words("/out")),
  ]);
  assert.equal(web.status, 0, web.out + web.err);
  const names = readdirSync(folder, { recursive: true }).filter((name) => statSync(`${folder}/${name}`).isFile());
  const files = new Map(names.map((name) => [name, readFileSync(`${folder}/${name}`)]));
  rmSync(folder, { recursive: true });
  return { native: { out: stdout, files }, web: { out: web.out, files: new Map(web.files) } };
}

test("checksums of the gallery, the lessons and arithmetic", async () => {
  const { native, web } = await onBoth("run tests/same_world.lua");
  assert.match(native.out, /^lesson\tperlin/m);
  assert.equal(web.out, native.out);
});

test("what noisebox check says", async () => {
  const { native, web } = await onBoth("check");
  const untimed = (text) => text.replace(/[\d.]+ m?s\b/g, "");
  assert.match(native.out, / 0 failed/);
  assert.equal(untimed(web.out), untimed(native.out));
});

for (const command of [
  "render gallery --size 1280x720 -o OUT/gallery.png",
  "render gallery --workbench --size 1024x640 -o OUT/workbench.png",
  "render gallery --size 120x80 --set animate=morph --frames 3 -o OUT/moving.gif",
  "export gallery --resolution 33 --set quality=low -o OUT/all/",
  "export gallery --resolution 33 --only heights -o OUT/heights.exr",
]) {
  test(command, async () => {
    const { native, web } = await onBoth(command);
    assert.ok(native.files.size > 0);
    assert.deepEqual([...web.files.keys()].sort(), [...native.files.keys()].sort());
    for (const [name, bytes] of native.files) assert.ok(bytes.equals(web.files.get(name)), `${name} differs`);
  });
}
