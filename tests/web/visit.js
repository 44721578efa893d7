// What the tests of the site share: a visitor with a fresh profile, and ways to wait for what the page shows.
// Nothing waits for a fixed time. Input arrives in order, so a test sends it and then waits for its result.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { after, before, test } from "node:test";
import { serve } from "../../src/install/web/server.mjs";
import { PROJECT, launch } from "./chromium.js";

const PATIENCE = Number(process.env.PATIENCE ?? 120) * 1000; // milliseconds

let browser;
let host;
before(async () => {
  browser = await launch();
  host = await serve(`${PROJECT}/build/web`, 0); // so the site is in a sub-folder
});
after(async () => {
  await browser.close();
  host.server.close();
});

/** Asks until the answer is truthy, and gives it. */
export async function eventually(ask, what = `${ask}`) {
  for (const end = Date.now() + PATIENCE; Date.now() < end; ) {
    const answer = await ask();
    if (answer) return answer;
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
  assert.fail(`waited in vain for ${what}`);
}

/** A sketch whose first line decides its picture. */
export const painter = (color) => `local color = "${color}"
return require("noisebox").sketch { title = "Painter", draw = function(canvas) canvas:clear(color) end }
`;

/** The names in a zip, each with its bytes, as the unzip program finds them. */
export function unzip(path) {
  const names = execFileSync("unzip", ["-Z1", path], { encoding: "utf8" }).split("\n").filter(Boolean);
  return new Map(names.map((name) => [name, execFileSync("unzip", ["-p", path, name], { maxBuffer: 1 << 28 })]));
}

/** One tab. Places are in CSS pixels, and `log` has what the desktop's program would write on its terminal. */
class Tab {
  log = [];
  #readUpTo = 0;

  constructor(page, site) {
    this.page = page;
    this.site = site;
    page.on("console", (message) => this.log.push(message.text()));
  }

  async open(query = "", title = "") {
    await this.page.goto(this.site + query);
    await this.isReady(title);
  }

  async reload(title = "") {
    await this.page.reload();
    await this.isReady(title);
  }

  /** Waits for the first picture, and for a title with that text. */
  async isReady(title) {
    await this.page.locator("#cover").waitFor({ state: "hidden" });
    await this.isTitled(title);
  }

  isTitled = (text) => eventually(async () => (await this.page.title()).includes(text), `the title ${text}`);
  isAt = (query) => eventually(() => new URL(this.page.url()).search === query, `the address ${query}`);

  /** Waits for a line with that text after the last one found, and gives it. */
  prints(text) {
    return eventually(() => {
      const index = this.log.findIndex((line, at) => at >= this.#readUpTo && line.includes(text));
      if (index >= 0) this.#readUpTo = index + 1;
      return this.log[index];
    }, `the line ${text}`);
  }

  pixel(x, y) {
    return this.page.evaluate(
      (place) => {
        const context = document.querySelector("canvas").getContext("2d");
        const { data } = context.getImageData(...place.map((length) => length * devicePixelRatio), 1, 1);
        return `#${Array.from(data.subarray(0, 3), (level) => level.toString(16).padStart(2, "0")).join("")}`;
      },
      [x, y],
    );
  }

  shows = (x, y, color) => eventually(async () => (await this.pixel(x, y)) === color, `${color} at ${x}, ${y}`);

  paints = (color) => this.shows(900, 200, color);

  /** Opens a script in the editor, as one of the user's sketches. */
  async edit(text, name = "painter.lua") {
    await this.open("?browse");
    await this.drop({ [name]: text });
    await this.prints("among your sketches");
  }

  async typeFirstLine(text) {
    await this.keys("Control+Home", "Shift+End");
    await this.page.keyboard.type(text);
  }

  /** All that the browser's storage holds, as one text. */
  stored = () => this.page.evaluate(() => decodeURIComponent(escape(Object.values(localStorage).join("\n"))));
  stores = (text) => eventually(async () => (await this.stored()).includes(text), `${text} to be stored`);

  notice = (text) => this.page.locator("#notices p", { hasText: text }).waitFor();
  button = (name) => this.page.getByRole("button", { name }).click();

  async keys(...chords) {
    for (const chord of chords) await this.page.keyboard.press(chord);
  }

  async paste(text) {
    await this.page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
    await this.keys("Control+v");
  }

  clipboard = () => this.page.evaluate(() => navigator.clipboard.readText());

  /** The command that gives what is on the screen. */
  async commandLine() {
    await this.keys("Control+c");
    return await this.prints("Copied: noisebox render");
  }

  /** Drops files, given as texts or bytes by name. */
  async drop(files) {
    await this.page.evaluate(
      (entries) => {
        const dataTransfer = new DataTransfer();
        for (const [name, bytes] of entries) dataTransfer.items.add(new File([bytes], name));
        dispatchEvent(new DragEvent("drop", { dataTransfer, cancelable: true }));
      },
      Object.entries(files).map(([name, bytes]) => [name, typeof bytes === "string" ? bytes : new Uint8Array(bytes)]),
    );
  }

  /** Does something, and gives the `name`, `path` and `bytes` of the download that follows. */
  async downloads(action) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), action()]);
    const path = await download.path();
    return { name: download.suggestedFilename(), path, bytes: readFileSync(path) };
  }
}

/**
 * A test with a tab of a fresh profile, and a way to open more. It fails on an exception in any page, or a request to
 * anywhere but the site. The options are Playwright's for a context, and `site`, an address to use instead of ours.
 */
export function visit(name, options, body) {
  test(name, async () => {
    const site = (await options.site?.()) ?? `${host.address}site/`;
    const context = await browser.newContext({
      viewport: { width: 1024, height: 640 },
      permissions: ["clipboard-read", "clipboard-write"],
      serviceWorkers: "block",
      ...options,
    });
    context.setDefaultTimeout(PATIENCE);
    const faults = [];
    context.on("weberror", (thrown) => faults.push(thrown.error().stack));
    context.on(
      "request",
      (request) =>
        request
          .url()
          .replace(/^blob:.*/, site)
          .startsWith(site) || faults.push(request.url()),
    );
    const tabs = [];
    const newTab = async () => tabs[tabs.push(new Tab(await context.newPage(), site)) - 1];
    try {
      await body(await newTab(), newTab);
      assert.deepEqual(faults, []);
    } catch (problem) {
      const picture = `${PROJECT}/build/web/failed/${name.replace(/\W+/g, "-")}.png`;
      await tabs[0].page.screenshot({ path: picture });
      console.error(tabs[0].log.slice(-20).join("\n"), faults, `\nThe screen is saved as ${picture}`);
      throw problem;
    } finally {
      await context.close();
    }
  });
}
