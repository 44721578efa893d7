// Solids, cube maps, volumes and line art, from the Export box to their downloads.

import assert from "node:assert/strict";
import { unzip, visit } from "./visit.js";

// The examples of these take several seconds on one thread.
const THINGS = `local nb = require "noisebox"
local rock = nb.noise.fbm { dimensions = 3, frequency = 3, octaves = 2 }
local function build()
  local color = rock:ramp "magma"
  local solid = nb.mesh.surface(rock, { size = 16, color = color })
  return { solid = solid, sky = color:cubemap { size = 8 }, fog = rock:sample { size = { 8, 8, 8 } } }
end
local function draw(canvas) canvas:clear "#ff0000" end
return nb.sketch { build = build, draw = draw, exports = { "solid", "sky", "fog" } }`;

visit("a solid, a cube map and a volume are exported", {}, async (tab) => {
  await tab.edit(THINGS, "things.lua");
  await tab.paints("#ff0000");
  await tab.keys("Control+u", "Control+e");
  const files = unzip((await tab.downloads(() => tab.keys("Enter"))).path);
  const begins = (name, mark) => assert.ok(files.get(`things-export/${name}`).subarray(0, 8).includes(mark), name);
  begins("solid.glb", "glTF");
  begins("sky.ktx2", "KTX 20");
  begins("fog.ktx2", "KTX 20");
});

visit("the plotter's lines are exported", {}, async (tab) => {
  await tab.open("?open=plotter", "plotter");
  await tab.shows(380, 50, "#f6f0e2");
  await tab.keys("Control+e");
  await tab.shows(276, 382, "#6cb4ff"); // Export SVG, once the box knows that there is nothing else
  const { name, path, bytes } = await tab.downloads(() => tab.keys("Enter"));
  const [svg] = name.endsWith(".zip") ? unzip(path).values() : [bytes];
  assert.equal(`${svg}`.match(/inkscape:groupmode="layer"/g).length, 3);
});
