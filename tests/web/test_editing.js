// Typing, and that nothing typed is lost.

import assert from "node:assert/strict";
import { eventually, painter, unzip, visit } from "./visit.js";

const [RED, GREEN, BLUE] = ["#ff0000", "#00ff00", "#0000ff"];
const STOP_BUTTON = [845, 76];
const colored = (color) => `local color = "${color}"`;

visit("typing changes the picture, and survives a reload straight after a key", {}, async (tab, newTab) => {
  await tab.edit(painter(RED));
  await tab.paints(RED);
  await tab.isAt("?sketch=painter");
  await tab.typeFirstLine(colored(GREEN));
  await tab.reload();
  await tab.keys("Control+s");
  await tab.paints(GREEN);

  // Another tab hears of a save.
  const other = await newTab();
  await other.open("?sketch=painter");
  await other.paints(GREEN);
  await other.typeFirstLine(colored(BLUE));
  await other.keys("Control+s");
  await tab.paints(BLUE);

  await tab.keys("Control+o");
  await tab.isAt("?sketch=painter&browse");
  const work = await tab.downloads(() => tab.page.mouse.click(895, 22));
  assert.equal(`${unzip(work.path).get("sketches/painter.lua")}`, painter(BLUE));
});

visit("two tabs that change one sketch keep both texts", {}, async (tab, newTab) => {
  await tab.edit(painter(RED));
  const other = await newTab();
  await other.open("?sketch=painter");
  await other.paints(RED);
  await tab.typeFirstLine(colored(GREEN));
  await other.typeFirstLine(colored(BLUE));
  await other.keys("Control+s");
  await tab.stores(colored(BLUE));
  await tab.keys("Control+End");
  await tab.page.keyboard.type("-- more");
  await tab.stores("-- more");
  await tab.paints(GREEN);
  for (const color of [GREEN, BLUE]) assert.ok((await tab.stored()).includes(colored(color)));
});

visit("input methods, other layouts, a phone's keyboard and the clipboard", {}, async (tab) => {
  await tab.edit(painter(RED));
  await tab.paints(RED);
  const browser = await tab.page.context().newCDPSession(tab.page);
  const press = async (event) => {
    for (const type of ["keyDown", "keyUp"]) await browser.send("Input.dispatchKeyEvent", { ...event, type });
  };
  await tab.typeFirstLine("-- ");
  await browser.send("Input.imeSetComposition", { text: "nihon", selectionStart: 5, selectionEnd: 5 });
  await browser.send("Input.insertText", { text: "日本" });
  await press({ key: "ж", code: "Semicolon", text: "ж" });
  // A phone names no key, and only changes the text.
  await browser.send("Input.insertText", { text: "ab" });
  await press({ key: "Unidentified", windowsVirtualKeyCode: 229, commands: ["deleteBackward"] });
  await tab.keys("Shift+Home");
  await press({ key: "с", code: "KeyC", modifiers: 2 }); // Ctrl+C on a Russian keyboard
  await eventually(async () => (await tab.clipboard()) === "-- 日本жa");
  await tab.paste(colored(GREEN));
  await tab.paints(GREEN);
});

visit("whatever a script does, it is stopped and the text stays", {}, async (tab) => {
  await tab.edit(painter(RED));
  await tab.paints(RED);
  async function run(code) {
    await tab.keys("Control+Home", "Shift+End");
    await tab.paste(`${colored(RED)} print "began" ${code}`);
    await tab.keys("Control+s");
    await tab.prints("began");
  }
  async function recover(color) {
    await tab.typeFirstLine(colored(color));
    await tab.paints(color);
  }

  await run("while true do end");
  await tab.shows(...STOP_BUTTON, "#3a3d46");
  await tab.page.mouse.click(...STOP_BUTTON);
  await tab.prints("stopped by Esc");
  await recover(GREEN);

  await run('string.find(("a"):rep(100), ("a*"):rep(50) .. "b")');
  await recover(BLUE);

  await run('local all = {} for i = 1, 1e9 do all[i] = require("noisebox").grid.new(4096, 4096) end');
  assert.match(await tab.prints("stopped at the memory limit of 1024 MiB"), /painter.lua:1: .*MiB$/);
  await recover(GREEN);

  await run("coroutine.yield()");
  await tab.prints("attempt to yield from outside a coroutine");
  await run('local function deeper() return (("a"):gsub(".", deeper)) end deeper()');
  await tab.prints("stack overflow");
  await run('local f = require("noisebox").noise.perlin {} for _ = 1, 4900 do f = f + 1 end print(f(0, 0))');
  await tab.prints("4900");
  await recover(BLUE);
});

visit("storage that is refused is said plainly, and the work can be downloaded", {}, async (tab) => {
  await tab.page.addInitScript(() => {
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("denied", "SecurityError");
      },
    });
  });
  await tab.edit(painter(RED));
  await tab.notice("does not let this page store anything");
  await tab.paints(RED);
  const work = await tab.downloads(() => tab.button("Download my work"));
  assert.equal(`${unzip(work.path).get("sketches/painter.lua")}`, painter(RED));
});

visit("so is storage that is full, until there is room", {}, async (tab) => {
  await tab.edit(painter(RED));
  await tab.page.evaluate(() => {
    for (let size = 1 << 23, text = ""; size >= 1; size >>= 1) {
      try {
        localStorage.setItem("other", text + "x".repeat(size));
        text += "x".repeat(size);
      } catch {}
    }
  });
  await tab.typeFirstLine(colored(GREEN));
  await tab.notice("storage is full");
  await tab.page.evaluate(() => localStorage.removeItem("other"));
  await tab.typeFirstLine(colored(BLUE));
  await tab.stores(colored(BLUE));
  assert.equal(await tab.page.locator("#notices p").count(), 0);
});

visit("work is stored again when another page of the origin clears the storage", {}, async (tab, newTab) => {
  await tab.edit(painter(RED));
  await tab.stores(RED);
  const other = await newTab();
  await other.page.goto(new URL("lessons/index.html", tab.page.url()).href);
  await other.page.evaluate(() => localStorage.clear());
  await other.stores(RED);
});
