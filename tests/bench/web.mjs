// node tests/bench/web.mjs [ratios|loading|dragging|playing]: the browser's build in Chromium, beside the native one.
// It needs ./run --version, ./run build web, and the packages of tests/web.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { serve } from "../../src/install/web/server.mjs";
import { NATIVE, PROJECT, SITE, launch } from "../web/chromium.js";
import { openCommandLine } from "../web/command.js";

const ROUNDS = Number(process.env.ROUNDS ?? 3);
const DRAG_SECONDS = 4;

const median = (numbers) => numbers.sort((a, b) => a - b)[numbers.length >> 1];
const row = (label, ...cells) => console.log(label.padEnd(44) + cells.map((cell) => cell.padStart(10)).join(""));

async function ratios() {
  const words = ["run", "tests/bench/web.lua", "--threads", "1", "--simd", "baseline"];
  const commandLine = await openCommandLine(browser);
  const best = new Map();
  function note(side, text) {
    for (const [, name, time] of text.matchAll(/(.*)\t(.*)/g)) {
      const times = best.get(name) ?? [Infinity, Infinity];
      best.set(name, Object.assign(times, { [side]: Math.min(times[side], Number(time)) }));
    }
  }
  // Turns are taken, so that a machine whose speed drifts slows both alike.
  for (let round = 0; round < ROUNDS; round++) {
    note(0, execFileSync(NATIVE, words, { cwd: PROJECT, encoding: "utf8" }));
    const { status, out, err } = await commandLine.run(words);
    if (status !== 0) throw new Error(err);
    note(1, out);
  }
  await commandLine.close();
  row("milliseconds, on one thread", "native", "browser", "ratio");
  for (const [name, [native, web]] of best) row(name, native.toFixed(2), web.toFixed(2), (web / native).toFixed(2));
}

/** Runs in the page, and lists the times at which a new frame of the sketch is put on the canvas. */
function watchFrames() {
  let fresh;
  globalThis.shown = [];
  globalThis.Worker = class extends Worker {
    constructor(...given) {
      super(...given);
      this.addEventListener("message", ({ data }) => (fresh = data.message?.images[0] ?? fresh));
    }
  };
  const { putImageData } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.putImageData = function (...given) {
    putImageData.apply(this, given);
    if (fresh) globalThis.shown.push({ time: performance.now(), coarseness: devicePixelRatio / fresh.scale });
    fresh = undefined;
  };
}

async function openPage(deviceScaleFactor, rest = 0, query = "") {
  const context = await browser.newContext({ viewport: { width: 1600, height: 900 }, deviceScaleFactor });
  await context.addInitScript(watchFrames);
  const page = await context.newPage();
  await page.waitForTimeout(rest);
  await page.goto(address + query);
  await page.waitForFunction(() => globalThis.shown.length > 0, null, { polling: 100 });
  return page;
}

async function loading() {
  const times = [];
  const rested = [];
  let paths;
  for (let round = 0; round < ROUNDS; round++) {
    const page = await openPage(1);
    const { time } = await page.evaluate(() => globalThis.shown[0]);
    const loaded = await page.evaluate(() => performance.getEntriesByType("resource").map((entry) => entry.name));
    times.push(time);
    paths = new Set(["index.html", ...loaded.map((name) => name.slice(address.length))]);
    await page.context().close();
    // For its first second or so, a new window of Chromium keeps a core busy by itself.
    const later = await openPage(1, 2000);
    rested.push(await later.evaluate(() => globalThis.shown[0].time));
    await later.context().close();
  }
  const files = [...paths].map((path) => readFileSync(`${SITE}/${path}`));
  const megabytes = (sizeOf) => (files.reduce((sum, bytes) => sum + sizeOf(bytes), 0) / 1e6).toFixed(2);
  row("first picture with an empty cache, seconds", (median(times) / 1000).toFixed(2));
  row("the same in a window that is already open", (median(rested) / 1000).toFixed(2));
  row(
    "MB before it, if the host compresses",
    megabytes((bytes) => gzipSync(bytes).length),
  );
  row(
    "MB before it, if not",
    megabytes((bytes) => bytes.length),
  );
}

/** Runs in the page: moves the pressed mouse to and fro at each of the display's frames. */
async function drag({ x, y, reach, seconds }) {
  const canvas = document.querySelector("canvas");
  const send = (type, clientX) => canvas.dispatchEvent(new MouseEvent(type, { clientX, clientY: y, bubbles: true }));
  const start = performance.now();
  send("mousemove", x);
  send("mousedown", x);
  for (let now = start; now < start + 1000 * seconds; now = await new Promise(requestAnimationFrame)) {
    send("mousemove", x + reach * Math.abs((((now - start) / 500) % 2) - 1));
  }
  send("mouseup", x);
  return globalThis.shown.filter(({ time }) => time > start);
}

async function dragging() {
  const drags = {
    "turning the gallery": { x: 500, y: 300, reach: 200 },
    "its Scale slider": { x: 1416, y: 359, reach: 60 },
  };
  row("dragging at 1600 x 900", "frames/s", "coarser");
  for (const ratio of [1, 2]) {
    const page = await openPage(ratio);
    await page.waitForTimeout(3000); // for the spare worker and the offline copy
    for (const [name, way] of Object.entries(drags)) {
      const frames = await page.evaluate(drag, { ...way, seconds: DRAG_SECONDS });
      const coarseness = median(frames.map((frame) => frame.coarseness)) ?? Number.NaN;
      row(`${name}, pixel ratio ${ratio}`, (frames.length / DRAG_SECONDS).toFixed(1), coarseness.toFixed(1));
    }
    await page.context().close();
  }
}

async function playing() {
  const page = await openPage(1, 0, "?open=ink");
  await page.waitForTimeout(5000); // for the spare worker, the offline copy and the browser's optimizer
  await page.evaluate(() => globalThis.shown.splice(0));
  await page.waitForTimeout(1000 * DRAG_SECONDS);
  const frames = await page.evaluate(() => globalThis.shown);
  const coarseness = median(frames.map((frame) => frame.coarseness)) ?? Number.NaN;
  row("playing at 1600 x 900", "frames/s", "coarser");
  row("ink", (frames.length / DRAG_SECONDS).toFixed(1), coarseness.toFixed(1));
  await page.context().close();
}

const browser = await launch();
const { server, address } = await serve(SITE, 0);
for (const [name, part] of Object.entries({ ratios, loading, dragging, playing })) {
  if (name === (process.argv[2] ?? name)) await part();
}
await browser.close();
server.close();
