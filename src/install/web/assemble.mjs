// node assemble.mjs PROJECT BUILD LIBRARIES: puts the site together in BUILD/site.

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { gzipSync } from "node:zlib";
import { pack } from "../../platform/web/common/archive.js";
import { compactLua } from "./compact_lua.mjs";
import { cutExrTables } from "./exr_tables.mjs";

const [project, build, libraries] = process.argv.slice(2);
const web = `${project}/src/platform/web`;
// What only the worker reads, and seldom. The site itself has no way to publish or to mark.
const RARE = /\/thumbnails\/|^scripts\/app\/(publishing|marking)\//;

/**
 * Every file under a folder but the hidden ones, in order.
 * @param {string} root
 * @param {string} folder
 * @returns {[string, Buffer<ArrayBuffer>][]} Each name begins with `folder`.
 */
function filesIn(root, folder) {
  return readdirSync(`${root}/${folder}`, { withFileTypes: true })
    .filter((entry) => !entry.name.startsWith("."))
    .sort((a, b) => (a.name < b.name ? -1 : 1))
    .flatMap((entry) => {
      const name = `${folder}/${entry.name}`;
      return entry.isDirectory() ? filesIn(root, name) : [[name, readFileSync(`${root}/${name}`)]];
    });
}

/**
 * @param {string} path
 * @param {string | Buffer} contents
 */
function save(path, contents) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, contents);
}

/**
 * A module of BUILD/modules with all that it imports, since each request delays the first picture.
 * The sizes stay apart, for `noisebox publish` to change.
 * @param {string} name
 * @returns {[string, Buffer]}
 */
function joined(name) {
  const flags = ["--bundle", "--format=esm", "--minify", "--external:./sizes.js", "--log-level=warning"];
  return [name, execFileSync("esbuild", [name, ...flags], { cwd: `${build}/modules` })];
}

/**
 * A font with all its characters and its kerning. Text is drawn a character at a time and unhinted, so the rest is idle.
 * @param {string} name
 */
function plainFont(name) {
  const plain = `${build}/plain-font`;
  const flags = ["--unicodes=*", "--layout-features=kern", "--no-hinting", "--notdef-outline", "--name-IDs=*"];
  execFileSync("hb-subset", [...flags, `--font-file=${project}/${name}`, `--output-file=${plain}`]);
  return readFileSync(plain);
}

/**
 * A bundled file without what a visitor never sees. The editor opens any script but the library and the app.
 * @param {[string, Buffer<ArrayBuffer>]} file
 * @returns {[string, Buffer<ArrayBuffer>]}
 */
function lightened([name, bytes]) {
  if (/^scripts\/(noisebox|app)\/.*\.lua$/.test(name)) return [name, Buffer.from(compactLua(`${bytes}`))];
  return [name, /\.[ot]tf$/.test(name) ? plainFont(name) : bytes];
}

/** What goes in the folder that is named for the version. */
async function versionedFiles() {
  const module = readFileSync(`${build}/module.wasm`);
  const all = [...filesIn(project, "scripts"), ...filesIn(project, "fonts")].map(lightened);
  const rare = new Map(all.filter(([name]) => RARE.test(name)));
  rare.set("exr-tables.bin", cutExrTables(module, readFileSync(`${build}/module.map`, "utf8")));
  const rareSizes = Object.fromEntries([...rare].map(([name, bytes]) => [name, bytes.length]));
  const bundled = pack(new Map(all.filter(([name]) => !rare.has(name))));
  const large = Object.entries({
    "program.bin": gzipSync(module, { level: 9 }),
    "bundled.bin": gzipSync(await bundled.arrayBuffer(), { level: 9 }),
  });
  const sizes = Object.fromEntries(large.map(([name, bytes]) => [name, bytes.length]));
  const sources = new Map([
    ...["common", "page", "script"].flatMap((folder) => filesIn(web, folder)),
    ["common/module.js", readFileSync(`${build}/module.mjs`)],
    ["common/rare.js", Buffer.from(`export const RARE_SIZES = ${JSON.stringify(rareSizes)};\n`)],
    ["page/sizes.js", Buffer.from(`export const SIZES = ${JSON.stringify(sizes)};\n`)],
  ]);
  rmSync(`${build}/modules`, { recursive: true, force: true });
  for (const [name, bytes] of sources) save(`${build}/modules/${name}`, bytes);
  return new Map([
    ...large,
    ...[...rare].map(([name, bytes]) => /** @type {const} */ ([`rare/${name}`, bytes])),
    ...[...sources].filter(([name]) => /^page\/(start\.js|sandboxed\.js|sizes\.js|style\.css)$/.test(name)),
    ...["page/main.js", "script/worker.js"].map(joined),
    ["noisebox.svg", readFileSync(`${project}/src/install/noisebox.svg`)],
  ]);
}

/**
 * @param {string} name
 * @param {string | Buffer} contents
 */
const write = (name, contents) => save(`${build}/site/${name}`, contents);

/**
 * Files as a script for page/sandboxed.js.
 * @param {[string, Buffer][]} some
 */
function asScript(some) {
  return some.map(([name, bytes]) => `noiseboxFile("${name}", "${bytes.toString("base64url")}");\n`).join("");
}

const files = await versionedFiles();
const page = readFileSync(`${web}/page/index.html`, "utf8");
const hash = createHash("sha256").update(page);
for (const [name, bytes] of files) hash.update(name).update(bytes);
const version = `version-${hash.digest("hex").slice(0, 12)}`;
const addresses = [...files.keys()].map((name) => `${version}/${name}`);
const facts = JSON.stringify(JSON.stringify({ version, files: addresses }));

rmSync(`${build}/site`, { recursive: true, force: true });
for (const [name, bytes] of files) write(`${version}/${name}`, bytes);
write(`${version}/sandboxed/program.js`, asScript([...files].filter(([name]) => /\.js$|^program/.test(name))));
write(`${version}/sandboxed/bundled.js`, asScript([...files].filter(([name]) => name === "bundled.bin")));
for (const [name, bytes] of filesIn(libraries, "licences")) write(name, bytes);
for (const [name, bytes] of filesIn(project, "fonts")) if (name.endsWith(".txt")) write(`licences/${name}`, bytes);
if (existsSync(`${build}/pages`)) for (const [name, bytes] of filesIn(`${build}/pages`, "lessons")) write(name, bytes);
write("index.html", page.replaceAll("@FOLDER@", version));
write("service-worker.js", readFileSync(`${web}/service-worker.js`, "utf8").replace('"@SITE@"', facts));
