// The site on a plain host: its size, offline, replaced by a new version, cut short, and in a browser that is too old.

import assert from "node:assert/strict";
import { cpSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { after } from "node:test";
import { gzipSync } from "node:zlib";
import { serve } from "../../src/install/web/server.mjs";
import { PROJECT, SITE, versionOf } from "./chromium.js";
import { eventually, painter, visit } from "./visit.js";

const root = mkdtempSync(`${tmpdir()}/noisebox-`);
const folder = `${root}/some class/2`;
cpSync(SITE, folder, { recursive: true });
const { server, address } = await serve(root, 0);
const site = () => `${address}some%20class/2/`;
const goOffline = () => new Promise((resolve) => server.close(resolve).closeAllConnections());
const goOnline = () => new Promise((resolve) => server.listen(new URL(address).port, "127.0.0.1", resolve));
after(() => {
  server.close();
  rmSync(root, { recursive: true });
});

/** Waits until the browser has all of a version. */
function keeps(tab, version) {
  const isWhole = async (name) => Boolean(await caches.match("index.html", { cacheName: name }));
  return eventually(() => tab.page.evaluate(isWhole, `noisebox ${site()} ${version}`), version);
}

visit(
  "it works offline after one visit, and a new version takes over whole",
  { site, serviceWorkers: "allow" },
  async (tab, newTab) => {
    const old = versionOf(folder);
    await tab.edit(painter("#ff0000"));
    await keeps(tab, old);
    await eventually(() => tab.page.evaluate(() => navigator.serviceWorker.controller !== null));
    await goOffline();
    await tab.reload();
    await tab.paints("#ff0000");
    await tab.drop({ "rare.exr": readFileSync(`${PROJECT}/tests/cases/exr-dwab.exr`) });
    await tab.isTitled("rare");

    renameSync(`${folder}/${old}`, `${folder}/version-new`);
    for (const name of ["index.html", "service-worker.js"]) {
      writeFileSync(`${folder}/${name}`, readFileSync(`${folder}/${name}`, "utf8").replaceAll(old, "version-new"));
    }
    await goOnline();
    const later = await newTab();
    const asked = [];
    later.page.on("request", (request) => asked.push(request.url()));
    await later.open("?sketch=painter");
    await later.paints("#ff0000");
    assert.ok(asked.some((url) => url.includes("version-new")) && !asked.some((url) => url.includes(old)));

    // The first tab can still start workers, though the server has lost its version.
    await tab.drop({ "loop.lua": painter("#00ff00").replace("\n", ' print "began" while true do end\n') });
    await tab.prints("loop.lua is now among");
    for (let run = 0; run < 3; run++) {
      await tab.keys("Control+s");
      await tab.prints("began");
    }
    await tab.typeFirstLine('local color = "#00ff00"');
    await tab.paints("#00ff00");

    await keeps(later, "version-new");
    await goOffline();
    await later.reload();
    await later.paints("#ff0000");
    await goOnline();
  },
);

visit("at most 2.5 MB, compressed, load before the first picture", {}, async (tab) => {
  const names = new Set();
  tab.page.on("request", (request) => names.add(request.url().slice(tab.site.length) || "index.html"));
  await tab.open("", "Gallery");
  const bytes = [...names].reduce((sum, name) => sum + gzipSync(readFileSync(`${SITE}/${name}`)).length, 0);
  assert.ok(names.has(`${versionOf(SITE)}/program.bin`) && bytes <= 2.5e6, `${bytes} bytes in ${[...names]}`);
});

visit("a download that fails is said plainly", {}, async (tab) => {
  await tab.page.route("**/program.bin", (route) => route.fulfill({ status: 404 }));
  await tab.page.goto(tab.site);
  await tab.page.getByText("could not be downloaded: the server answered 404").waitFor();
  await tab.page.unrouteAll();
  await tab.button("Load again");
  await tab.isTitled("Gallery");
});

visit("a browser that is too old is told so", {}, async (tab) => {
  await tab.page.addInitScript(() => {
    WebAssembly.validate = () => false;
  });
  await tab.page.goto(tab.site);
  await tab.page.getByText("This browser is too old").waitFor();
});
