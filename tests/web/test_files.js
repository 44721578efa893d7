// Files that come in by dropping or choosing, and go out as downloads.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { PROJECT } from "./chromium.js";
import { painter, unzip, visit } from "./visit.js";

const identify = (format, path) => execFileSync("identify", ["-format", format, path], { encoding: "utf8" });

const HILL = `local nb = require "noisebox"
return nb.sketch {
  title = "Hill", duration = 0.2, fps = 10, params = { nb.param.number("shade", 0) },
  build = function() return nb.noise.perlin({}):sample { size = 17 } end,
  draw = function(canvas, _, frame) canvas:clear(frame.params.shade > 0 and "#00ff00" or "#ff0000") end,
}`;

visit("a picture, an export and a recording are downloaded, and a preset is kept", {}, async (tab) => {
  await tab.edit(HILL, "hill.lua");
  await tab.paints("#ff0000");
  await tab.keys("Control+u");
  const picture = await tab.downloads(() => tab.keys("Control+s"));
  assert.equal(picture.name, "hill.png");
  assert.match(identify("%m %[hex:p{5,5}]", picture.path), /^PNG FF0000/);

  await tab.keys("Control+e");
  const exported = await tab.downloads(() => tab.keys("Enter"));
  const names = [...unzip(exported.path).keys()];
  assert.equal(exported.name, "hill-export.zip");
  assert.deepEqual(names, ["hill-export/heights.png"]);
  await tab.keys("Escape");

  await tab.page.mouse.click(820, 22);
  const recording = await tab.downloads(() => tab.keys("Enter"));
  assert.match(identify("%m ", recording.path), /^GIF /);
  assert.equal(await tab.page.locator("#notices p").count(), 0);

  await tab.page.mouse.click(800, 73);
  await tab.page.mouse.click(795, 104);
  await tab.page.keyboard.type("Mine\n");
  await tab.prints("Saved the preset");
  await tab.stores('"Mine"');
});

visit("what a script saves by itself is offered, and a dropped script's save is downloaded", {}, async (tab) => {
  await tab.open("?browse");
  const saver = `for i = 1, 2 do require("noisebox").write(i .. ".txt", require("words") .. i) end\n${painter("#0000ff")}`;
  await tab.drop({ "saver.lua": saver, "words.lua": 'return "hello"' });
  await tab.shows(300, 300, "#0000ff");
  await tab.notice("The script saved 2 files");
  const notes = await tab.downloads(() => tab.button("Download"));
  assert.deepEqual([...unzip(notes.path)].map(String), ["1.txt,hello1", "2.txt,hello2"]);

  await tab.keys("Control+u", "Control+End");
  await tab.page.keyboard.type("-- end");
  const saved = await tab.downloads(() => tab.keys("Control+s"));
  assert.deepEqual([saved.name, `${saved.bytes}`], ["saver.lua", `${saver}-- end`]);
});

visit("heights are opened by choosing or dropping, and a bad file is explained", {}, async (tab) => {
  tab.page.on("filechooser", (chooser) => chooser.setFiles(`${PROJECT}/tests/cases/exr-dwab.exr`));
  await tab.open("?browse");
  await tab.page.mouse.click(795, 22);
  await tab.isTitled("exr-dwab");
  await tab.drop({ "höhe 1.tif": readFileSync(`${PROJECT}/tests/cases/small.tif`) });
  await tab.isTitled("höhe 1");
  await tab.drop({ "broken.png": "not a picture" });
  await tab.prints("broken.png");
});

visit("a file that is dropped again is not read with the earlier one's note", {}, async (tab) => {
  const reader = `local nb = require "noisebox"
local color = pcall(nb.read, "land.json") and "#00ff00" or "#ff0000"
return nb.sketch { draw = function(canvas) canvas:clear(color) end }`;
  await tab.open("?browse");
  await tab.drop({ "first.lua": reader, "land.r16": "ab", "land.json": "{}" });
  await tab.shows(300, 300, "#00ff00");
  await tab.drop({ "second.lua": reader, "land.r16": "cd" });
  await tab.shows(300, 300, "#ff0000");
});
