// Sites that `noisebox publish` has made, side by side on one origin, their plain pages, and a sketch in an iframe.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname } from "node:path";
import { after } from "node:test";
import { serve } from "../../src/install/web/server.mjs";
import { PROJECT } from "./chromium.js";
import { eventually, visit } from "./visit.js";

const scratch = mkdtempSync(`${tmpdir()}/noisebox-`);
const { server, address } = await serve(`${scratch}/www`, 0);
let isOffline = false;
server.prependListener("request", (request) => isOffline && request.socket.destroy());
const blog = await serve(`${scratch}/blog`, 0);
after(() => {
  server.close();
  blog.server.close();
  rmSync(scratch, { recursive: true });
});

function write(name, text) {
  mkdirSync(dirname(`${scratch}/${name}`), { recursive: true });
  writeFileSync(`${scratch}/${name}`, text);
}

function publish(target, folder, ...options) {
  const words = ["publish", target, "-o", `www/${folder}/`, ...options];
  execFileSync(`${PROJECT}/build/noisebox`, words, { cwd: scratch, env: { XDG_CONFIG_HOME: scratch } });
}

// It has the name of a bundled lesson.
write(
  "class/fade.lua",
  `local nb = require "noisebox"
  return nb.sketch { title = "<b>Ours</b>", draw = function(canvas) canvas:clear(nb.read "ink.txt") end, steps = {
    { title = "Look", ask = "Which colour?", answer = "That of the file." },
    { title = "Double", exercise = { name = "double", starter = "return function(x) return x end",
      solution = "return function(x) return x + x end",
      check = function(t, answer, solution) t.same(answer, solution, { { 0, 10 } }) end } } } }`,
);
write("class/ink.txt", "#ff0000");
write(
  "one/tint.lua",
  `local nb = require "noisebox"
  return nb.sketch { params = { nb.param.color("ink", "#ffffff") },
    draw = function(canvas, _, frame) canvas:clear(frame.params.ink) end }`,
);
publish("one/tint.lua", "a b", "--set", "ink=#00ff00");
publish("class", "a b/class");
const CLASS = "a%20b/class/";

const isKept = (tab) =>
  eventually(() => tab.page.evaluate(() => navigator.serviceWorker.controller?.scriptURL.includes(location.pathname)));

visit(
  "two published sites on one origin keep their own work and offline copies",
  { site: () => address, serviceWorkers: "allow" },
  async (tab) => {
    await tab.open("a%20b/", "tint");
    await tab.shows(400, 200, "#00ff00");
    await isKept(tab);
    await tab.open(CLASS, "class");
    await isKept(tab);
    await tab.page.goto(`${address}${CLASS}lessons/index.html`);
    await tab.page.getByRole("heading", { name: "<b>Ours</b>" }).click();
    assert.equal(await tab.page.getByText("That of the file.").isVisible(), false);
    await tab.page.getByText("Do the exercise of step 2").click();
    await tab.isReady("<b>Ours</b>");
    await tab.isAt("?open=fade&step=2");
    await tab.page.mouse.click(700, 500);
    await tab.keys("Control+a");
    await tab.paste("return function(x) return 2 * x end");
    const keys = () => tab.page.evaluate(() => Object.keys(localStorage));
    await eventually(async () => (await keys()).some((key) => key.endsWith("-own/double.lua")));
    assert.ok((await keys()).every((key) => key.includes(CLASS)));
    await tab.open(`${CLASS}?open=fade&step=1&edit`, "Ours");
    await tab.prints("holds the solutions");

    write("class/ink.txt", "#0000ff");
    publish("class", "a b/class");
    await tab.reload("Ours");
    await tab.shows(550, 200, "#0000ff");
    isOffline = true;
    await tab.open("a%20b/", "tint");
    await tab.shows(400, 200, "#00ff00");
    await tab.open(`${CLASS}?open=fade&step=1`, "Ours");
    isOffline = false;
  },
);

const middleOf = (frame) =>
  frame.evaluate(() => document.querySelector("canvas").getContext("2d").getImageData(200, 200, 1, 1).data.join());

visit("Share's iframe runs on another origin, and in a sandbox", { site: () => "http://127.0.0.1:" }, async (tab) => {
  const { page } = tab;
  await page.goto(`${address}a%20b/`);
  await tab.shows(400, 200, "#00ff00");
  await tab.keys("Control+Shift+S");
  await tab.prints("Copied a link");
  await page.mouse.click(440, 346);
  await tab.prints("Copied the HTML");
  const snippet = await tab.clipboard();

  for (const attribute of ["", 'sandbox="allow-scripts allow-popups allow-popups-to-escape-sandbox"']) {
    const framed = snippet.replace("<iframe", `<iframe ${attribute}`);
    write("blog/index.html", `<input autofocus><br>${framed}<p style="height: 3000px">`);
    await page.goto(blog.address);
    const entries = await page.evaluate(() => history.length);
    const frame = await eventually(() => page.frames().find((each) => each.url().includes("embed")));
    await frame.locator("#cover").waitFor({ state: "hidden" });
    await eventually(async () => (await middleOf(frame)) === "0,255,0,255");
    assert.equal(await page.evaluate(() => document.activeElement.tagName), "INPUT");
    assert.equal(await frame.locator("#notices p").count(), 0);

    const [opened] = await Promise.all([page.context().waitForEvent("page"), page.mouse.click(750, 47)]);
    await opened.waitForURL(/a%20b\/\?.*#v1\./);
    assert.doesNotMatch(opened.url(), /embed/);
    await opened.close();

    await page.mouse.click(950, 300);
    await page.mouse.move(200, 300);
    await eventually(async () => {
      await page.mouse.wheel(0, 20);
      return await page.evaluate(() => scrollY > 0);
    });
    assert.equal(await page.evaluate(() => history.length), entries);
  }
});
