// The canvas at any size and pixel ratio, and fingers on it.

import assert from "node:assert/strict";
import { eventually, visit } from "./visit.js";

// Stripes one real pixel wide, which any scaling would blur.
const STRIPES = `return require("noisebox").sketch { title = "Stripes", draw = function(canvas)
  local width, _, scale = canvas:pixel_size()
  canvas:clear "#000000"
  for x = 0, width, 2 do canvas:rect(x / scale, 0, 1 / scale, 9999, { fill = "#ffffff" }) end
  print("drawn at " .. scale)
end }`;

visit("each of the display's pixels is drawn, at any size", { deviceScaleFactor: 1.5 }, async (tab) => {
  const size = () => tab.page.locator("canvas").evaluate(({ width, height }) => `${width} x ${height}`);
  await tab.edit(STRIPES);
  await tab.keys("Control+s");
  await tab.prints("drawn at 1.5");
  assert.equal(await size(), "1536 x 960");
  await eventually(
    async () => [await tab.pixel(900, 200), await tab.pixel(901, 200)].sort().join() === "#000000,#ffffff",
  );
  await tab.page.setViewportSize({ width: 900, height: 500 });
  await eventually(async () => (await size()) === "1350 x 750");
});

// Its frames are slow in proportion to their pixels.
const SLOW = `local nb = require "noisebox"
return nb.sketch { title = "Slow", params = { nb.param.number("a", 0) }, draw = function(canvas, _, frame)
  local scale = select(3, canvas:pixel_size())
  local ends = nb.clock() + 0.3 * scale ^ 2
  while nb.clock() < ends do end
  canvas:clear(scale < 1 and "#ff0000" or frame.pointer and frame.pointer.down and "#0000ff" or "#00ff00")
end }`;

visit("a slow drag is drawn coarsely, and sharp when it rests", {}, async (tab) => {
  await tab.edit(SLOW);
  await tab.paints("#00ff00");
  const { mouse } = tab.page;
  await mouse.move(800, 200);
  await mouse.down();
  // From the page itself, so that no pause comes between moves.
  const moving = await tab.page.evaluate(() => {
    const move = () => new MouseEvent("mousemove", { clientX: 800 + (performance.now() % 50), clientY: 200 });
    return setInterval(() => dispatchEvent(move()), 20);
  });
  await tab.paints("#ff0000");
  await tab.page.evaluate((timer) => clearInterval(timer), moving);
  await tab.paints("#0000ff");
});

visit("fingers tap, turn, pinch and scroll", { hasTouch: true }, async (tab) => {
  const browser = await tab.page.context().newCDPSession(tab.page);
  let timestamp = Date.now() / 1000; // given, since a pause would make a long press
  /** Each step lists where the fingers are. */
  async function gesture(...steps) {
    for (const [index, fingers] of [...steps, []].entries()) {
      const type = index === 0 ? "touchStart" : fingers.length ? "touchMove" : "touchEnd";
      timestamp += index === 0 ? 1 : 0.1;
      const touchPoints = fingers.map(([x, y], id) => ({ x, y, id }));
      await browser.send("Input.dispatchTouchEvent", { type, touchPoints, timestamp });
    }
  }
  const shows = (pattern) => eventually(async () => pattern.test(await tab.commandLine()), `${pattern}`);

  await tab.open("", "Gallery");
  await eventually(async () => (await tab.pixel(20, 400)).slice(1, 3) > "28");
  await gesture([[300, 200]], [[330, 200]], [[400, 200]]);
  await shows(/camera_turn=-35 /);
  // biome-ignore format: a row for each moment
  await gesture(
    [[300, 200], [400, 200]],
    [[275, 200], [425, 200]],
    [[250, 200], [450, 200]],
  );
  await shows(/camera_zoom=(2|1\.99\d|2\.00\d) /);
  await gesture([[868, 104]]);
  await shows(/seed=|water/);

  const selected = "#6cb4ff";
  await tab.shows(855, 96, selected);
  await gesture([[757, 300]], [[757, 290]], [[757, 270]]);
  await tab.shows(855, 66, selected);
});
