// Headless Chromium, and the built site on a server of its own. For the tests and the benchmark.

import { readFileSync, readdirSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";
import { pack } from "../../src/platform/web/common/archive.js";

export const PROJECT = fileURLToPath(new URL("../..", import.meta.url)).slice(0, -1);
export const SITE = `${PROJECT}/build/web/site`;
export const NATIVE = `${PROJECT}/build/noisebox`;

export function launch(graphics = ["--disable-gpu"]) {
  const args = [...graphics, "--disable-background-networking"];
  return chromium.launch({ executablePath: "/usr/bin/chromium", args });
}

/** The folder of a site that is named for its version. */
export const versionOf = (site) => readdirSync(site).find((name) => name.startsWith("version-"));

/** Files of the project as an archive of common/archive.js, under their paths in the project. */
export async function packed(paths) {
  const files = new Map();
  function add(path) {
    try {
      files.set(path, readFileSync(`${PROJECT}/${path}`));
    } catch (problem) {
      if (problem.code !== "EISDIR") throw problem;
      for (const name of readdirSync(`${PROJECT}/${path}`)) if (name !== "node_modules") add(`${path}/${name}`);
    }
  }
  paths.forEach(add);
  return Buffer.from(await pack(files).arrayBuffer());
}
