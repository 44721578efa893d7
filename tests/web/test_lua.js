// The Lua tests, in the browser's build.

import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { availableParallelism } from "node:os";
import { after, before, describe, test } from "node:test";
import { PROJECT, launch } from "./chromium.js";
import { openCommandLine } from "./command.js";

describe("lua", { concurrency: availableParallelism() }, () => {
  let browser;
  let commandLine;
  before(async () => {
    browser = await launch();
    commandLine = await openCommandLine(browser);
  });
  after(async () => {
    await commandLine.close();
    await browser.close();
  });

  for (const name of readdirSync(`${PROJECT}/tests/lua`).filter((file) => /^test_.*\.lua$/.test(file))) {
    test(name, { timeout: 1_200_000 }, async () => {
      const { status, out, err } = await commandLine.run(["check", `tests/lua/${name}`, "--out", "/out"]);
      assert.equal(status, 0, out.replace(/^ *ok .*\n/gm, "") + err);
      assert.match(out, /[1-9]\d* passed/);
    });
  }
});
