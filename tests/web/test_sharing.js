// Links: a round trip that leaves the visitor's work alone, damaged ones, and code that tries to get out.

import assert from "node:assert/strict";
import { deflateRawSync } from "node:zlib";
import { eventually, visit } from "./visit.js";

const STRIP = [4, 60, "#37321f"];
const painter = (color) =>
  `return require("noisebox").sketch { draw = function(canvas) canvas:clear("${color}") end }\n`;

function crc32(text) {
  let sum = ~0;
  for (const byte of Buffer.from(text)) {
    sum ^= byte;
    for (let bit = 0; bit < 8; bit++) sum = (sum >>> 1) ^ (0xedb88320 & -(sum & 1));
  }
  return (~sum >>> 0).toString(16).padStart(8, "0");
}

/** What follows the site's address in a link to one file. */
function linkTo(name, text) {
  const header = JSON.stringify({ files: [[name, Buffer.byteLength(text)]] });
  const body = `v1.${deflateRawSync(`${header}\n${text}`).toString("base64url")}`;
  return `?shared#${body}.${crc32(body)}`;
}

const stored = (tab) => tab.page.evaluate(() => ({ ...localStorage }));
const follow = (tab, query) => tab.page.evaluate((hash) => location.assign(hash), query.replace(/^[^#]*/, ""));

async function share(tab) {
  await tab.keys("Control+Shift+S");
  await tab.prints("Copied a link");
  await tab.keys("Escape");
  return await tab.clipboard();
}

visit("a link's round trip leaves the visitor's own sketch of that name alone", {}, async (tab) => {
  await tab.open("?open=fade&step=2", "Fades");
  assert.equal(await share(tab), `${tab.site}?open=fade&step=2`);
  await tab.drop({ "mine.lua": painter("#ff0000") });
  await tab.shows(900, 200, "#ff0000");
  const link = await share(tab);
  await tab.keys("Control+a");
  await tab.paste(painter("#00ff00"));
  await tab.shows(900, 200, "#00ff00");
  await tab.keys("Control+s");
  await eventually(async () => !Object.keys(await stored(tab)).some((key) => key.includes("drafts")));
  const before = await stored(tab);

  await tab.open(link.slice(tab.site.length), "mine (shared)");
  await tab.shows(...STRIP);
  await tab.shows(900, 200, "#ff0000");
  assert.deepEqual(await stored(tab), before);
  await tab.page.mouse.click(300, 400);
  await tab.keys("Control+a");
  await tab.paste(painter("#0000ff"));
  await tab.shows(900, 200, "#0000ff");
  await tab.reload("mine (shared)");
  await tab.shows(900, 200, "#0000ff");
  await tab.page.mouse.click(950, 61);
  await tab.isAt("?sketch=mine-2");
  const after = await stored(tab);
  for (const [key, value] of Object.entries(before)) assert.equal(after[key], value);
  await tab.page.goBack();
  await tab.shows(...STRIP);
  await tab.shows(900, 200, "#ff0000");
});

visit("a short link brings its settings, and a damaged one a message", {}, async (tab) => {
  await tab.open("?open=fade&step=2", "Fades");
  const command = await eventually(async () => {
    await tab.page.mouse.click(920, 140); // the seed's slider, once the first frame has called for it
    return (await tab.commandLine()).match(/--step 2 --set seed=\d+/)?.[0];
  });
  const link = (await share(tab)).slice(tab.site.length);
  assert.ok(link.length < 90, link);
  await tab.open(`index.html${link}).`, "Fades");
  await tab.prints("stray characters");
  assert.ok((await tab.commandLine()).includes(command));

  const good = linkTo("a.lua", painter("red"));
  for (const [bad, message] of [
    [good.slice(0, -20), "Its end is missing"],
    [good.replace(/v1\.(.)(.)/, "v1.$2$1"), "It is damaged"],
    [good.replace("v1.", "v2."), "needs a newer noisebox"],
    [linkTo("a.lua", " ".repeat(100 << 20)), "more than the 512 KiB"],
    [`#v1.${"A".repeat(1 << 20)}`, "longer than"],
  ]) {
    await follow(tab, bad);
    await tab.prints(message);
  }
});

visit("a link's code reads nothing, downloads nothing, is only text, and can be left", {}, async (tab) => {
  const markup = "<img src=x onerror=alert(1)></title>";
  await tab.open("?open=fade", "Fades");
  await tab.drop({ "mine.lua": `-- SECRET\n${painter("#ffffff")}` });
  await tab.shows(900, 200, "#ffffff");
  const downloads = [];
  tab.page.on("download", (download) => downloads.push(download));
  const prying = `
    local nb = require "noisebox"
    local has_read = pcall(nb.read, "/dropped/mine.lua") or pcall(nb.read, "/settings/noisebox/sketches/mine.lua")
    nb.write("${markup.replaceAll("/", "")}.txt", "")
    print "${markup}"
    return nb.sketch { title = "${markup}", draw = function(canvas) canvas:clear(has_read and "red" or "#00ff00") end }`;
  await follow(tab, linkTo(`${markup}.lua`, prying));
  await tab.isTitled(markup);
  await tab.shows(400, 200, "#00ff00");

  await follow(tab, linkTo("gallery.lua", "while true do end"));
  await tab.shows(346, 68, "#1b1c21");
  await tab.keys("Escape");
  await eventually(async () => (await tab.pixel(346, 68)) !== "#1b1c21");
  await tab.reload("gallery (shared)");
  await tab.shows(346, 68, "#1b1c21");
  await tab.page.goBack();
  await tab.shows(400, 200, "#00ff00");
  assert.equal(await tab.page.locator("img, #notices p").count(), 0);
  assert.deepEqual(downloads, []);
});
