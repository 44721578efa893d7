// The Export box's code reaches the clipboard and the downloads, and runs.

import assert from "node:assert/strict";
import { eventually, visit } from "./visit.js";

const HILL = `local nb = require "noisebox"
return nb.sketch {
  title = "Hill", params = { nb.param.seed("seed", 3) },
  build = function(p) return nb.noise.fbm { seed = p.seed } end,
  draw = function(canvas) canvas:clear "#ff0000" end,
}`;

visit("code with a seed input is copied by a click, and saved", {}, async (tab) => {
  await tab.edit(HILL, "hill.lua");
  await tab.paints("#ff0000");
  await tab.keys("Control+u", "Control+e", "Control+e");
  /** A click while the code is still being made does nothing, so it is repeated. */
  const copies = (wanted) =>
    eventually(async () => {
      await tab.page.mouse.click(68, 500);
      return (await tab.clipboard()).includes(wanted);
    });
  await copies("#ifndef NOISEBOX_HILL_H");
  await tab.page.mouse.click(160, 125);
  await tab.keys("Tab", "Tab", "Space");
  await copies("export function hill_settings");

  const text = await tab.clipboard();
  const { hill, hill_settings } = await import(`data:text/javascript,${encodeURIComponent(text)}`);
  assert.equal(hill(hill_settings({ seed: 9 }), 0.3, 0.7), -0.24888114749712603);
  const saved = await tab.downloads(() => tab.keys("Control+s"));
  assert.deepEqual([saved.name, `${saved.bytes}`], ["hill.js", text]);
});
