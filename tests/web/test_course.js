// Lessons, the address and Back, and an exercise from the first key to the teacher's marks.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { NATIVE } from "./chromium.js";
import { eventually, unzip, visit } from "./visit.js";

const PASSED = "#7fd48a";
const NOT_YET = "#e5c06a";

visit("the address and the workbench follow each other", {}, async (tab) => {
  await tab.open("?open=perlin&step=2", "Perlin noise");
  assert.match(await tab.commandLine(), /render perlin --step 2 /);
  assert.match(await tab.clipboard(), /^noisebox render perlin --step 2 /);
  await tab.keys("n");
  await tab.isAt("?open=perlin&step=3");
  await tab.keys("Control+o");
  await tab.isAt("?open=perlin&step=3&browse");
  await tab.page.goBack();
  await tab.page.goBack();
  await tab.isAt("?open=perlin&step=2");
  assert.match(await tab.commandLine(), /--step 2 /);
  await tab.page.goForward();
  assert.match(await tab.commandLine(), /--step 3 /);
});

visit("an address that is wrong leads somewhere sensible", {}, async (tab) => {
  await tab.open("?open=perlni");
  await tab.prints("There is no lesson or example called 'perlni'; did you mean 'perlin'?");
  await tab.isAt("?browse");
  await tab.open("?open=fade&step=999", "Fade");
  await eventually(() => /step=\d$/.test(tab.page.url()));
});

visit("an exercise is judged, survives a reload, and is handed in for noisebox mark", {}, async (tab) => {
  const verdict = (color) => tab.shows(307, 609, color);
  await tab.open("?open=fade&step=999", "Fade");
  await verdict(NOT_YET);
  await tab.page.mouse.click(600, 500);
  await tab.keys("Control+a");
  await tab.paste("return function(t) return t^3 * (6 * t^2 - 15 * t + 10) end");
  await verdict(PASSED);
  await tab.reload("Fade");
  await verdict(PASSED);

  await tab.page.mouse.click(985, 330);
  await tab.page.keyboard.type("student ä");
  const { name, path } = await tab.downloads(() => tab.keys("Enter"));
  assert.equal(name, "student ä.zip");
  assert.deepEqual([...unzip(path).keys()], ["student ä/fade.lua"]);
  const folder = mkdtempSync(`${tmpdir()}/noisebox-`);
  execFileSync("unzip", ["-q", path, "-d", folder]);
  const marks = execFileSync(NATIVE, ["mark", "fade", folder, "--format", "csv", "--timeout", "60"], {
    encoding: "utf8",
  });
  rmSync(folder, { recursive: true });
  assert.match(marks, /^student ä,fade,pass,/m);
});
