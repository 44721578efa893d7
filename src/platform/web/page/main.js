// Loads the program, starts the workbench and the script's worker, and connects them to the page.

import { DROPPED, inside } from "../common/disk.js";
import { connectAddress } from "./address.js";
import { connectClipboard } from "./clipboard.js";
import { Downloads, download } from "./downloads.js";
import { connectDrops } from "./drops.js";
import { SITE } from "./elements.js";
import { IS_EMBEDDED, connectEmbedding } from "./embedding.js";
import { Keyboard } from "./keyboard.js";
import { loadProgram } from "./loading.js";
import { connectMouse } from "./mouse.js";
import { hideLoading, showFailure, showLoading } from "./notices.js";
import { connectScreen } from "./screen.js";
import { ScriptRunner, openWorker } from "./script_runner.js";
import { Stage } from "./stage.js";
import { Storage } from "./storage.js";
import { connectTouch } from "./touch.js";
import { Workbench } from "./workbench.js";
import { zip } from "./zip.js";

// An instance can address 2 GiB, and what lies between its blocks counts too.
const COMMAND_LINE = ["run", "--out", ".", "--allow-read", DROPPED, "--memory", "1024"];

const downloadWork = () => download("noisebox-work.zip", zip(storage.files));
const rescue = { "Download my work": downloadWork };
const storage = new Storage(rescue);
const workbench = new Workbench((problem) => showFailure(`noisebox has stopped. ${problem}`, rescue));
// A worker can load its code only while this thread is free, as it is during the download and not afterwards.
const firstWorker = openWorker();
firstWorker.onerror = () => showFailure("noisebox could not be downloaded. Check the connection.");

function connectInput() {
  const stage = new Stage(workbench);
  const keyboard = new Keyboard(workbench);
  connectMouse(workbench, stage, () => keyboard.focus(false));
  connectTouch(workbench, stage, () => keyboard.focus(true));
  connectClipboard(workbench);
  if (IS_EMBEDDED) connectEmbedding(workbench);
  if (window === window.top) keyboard.focus();
  // The workbench stores what it holds at a blur, and the page may not be given another moment.
  function leave() {
    workbench.input({ type: "blur" });
    workbench.turn();
  }
  for (const type of ["blur", "beforeunload", "pagehide"]) addEventListener(type, leave);
  document.addEventListener("visibilitychange", () => document.hidden && leave());
}

/** @param {import("../common/instance.js").Program} program */
async function start(program) {
  const runner = new ScriptRunner(firstWorker, program, COMMAND_LINE, (report) => {
    if (report.kind === "message") workbench.deliver(report.message);
    if (report.kind === "file") downloads.note(report.path, report.bytes);
    if (report.kind === "progress") workbench.showProgress(report.task, report.fraction);
    if (report.kind === "failed") showFailure(`noisebox could not start a script. ${report.problem}`, rescue);
  });
  /** @type {ScriptRunner["share"]} */
  function share(path, bytes) {
    runner.share(path, bytes);
    if (bytes) disk.write(path, bytes);
    else disk.remove(path);
  }
  const downloads = new Downloads(workbench, share);
  workbench.provide(() => ({ js_stop_script: (reason) => runner.stop(reason) }));
  workbench.on("download_work", downloadWork);
  connectScreen(workbench, hideLoading);
  connectInput();
  const disk = await workbench.load(
    program,
    (message) => runner.send(message),
    (path, bytes) => {
      if (!IS_EMBEDDED) storage.note(path, bytes);
      downloads.note(path, bytes);
      if (inside(DROPPED, path)) runner.share(path, bytes);
    },
  );
  // Another page's frame has no business with the visitor's work, and a browser often refuses it storage anyway.
  if (!IS_EMBEDDED) storage.attach(disk, () => workbench.tell({ kind: "stored" }));
  connectDrops(workbench, share);
  connectAddress(workbench);
  workbench.start(COMMAND_LINE);
}

// It would only compete with the first picture. A page that is not served securely has none, and so no offline use.
function keepForOffline() {
  if (IS_EMBEDDED || origin === "null") return;
  setTimeout(() => navigator.serviceWorker?.register(new URL("service-worker.js", SITE)).catch(console.warn), 3000);
}

loadProgram(showLoading).then(
  (program) => start(program).then(keepForOffline, (problem) => showFailure(`noisebox could not start. ${problem}`)),
  (problem) => showFailure(`noisebox could not be downloaded: ${problem.message}. Check the connection.`),
);
