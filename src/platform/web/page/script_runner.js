// Keeps a script's worker going. One that is free is told to start afresh. One that is busy can hear nothing, so it
// is killed, and a spare that has already loaded the library takes its place.

import { STOP } from "../common/instance.js";
import { buffersOf } from "../common/mailbox.js";

/** @typedef {import("../common/orders.js").Report} Report */
/**
 * @typedef {object} Process
 * @property {Worker} worker
 * @property {number} starting How many fresh states it has yet to report. None of the user's code runs meanwhile.
 * @property {boolean} hasStarted
 * @property {Report[]} held What it has said while it was the spare.
 */

const GRACE_MILLISECONDS = 60; // about as long as a frame takes to finish
const SPARE_DELAY_MILLISECONDS = 1500; // lets the picture go first

/** A worker that waits to be given the program. */
export const openWorker = () => new Worker(new URL("../script/worker.js", import.meta.url), { type: "module" });

export class ScriptRunner {
  #program;
  #words;
  #listener;
  #active;
  /** @type {Process | undefined} */
  #spare;
  /** @type {import("../common/archive.js").Files} */
  #files = new Map();
  /** The stop that the worker has yet to hear. */
  #unheard = STOP.none;
  #hasGreeted = false;
  /** The present state's greeting gives the wrong reason, and is thrown away. */
  #isMuted = false;
  #timers = { grace: 0, deadline: 0, spare: 0 };

  /**
   * @param {Worker} worker From `openWorker`.
   * @param {import("../common/instance.js").Program} program
   * @param {string[]} words The command line.
   * @param {(report: Report) => void} listener Hears of messages, files, progress, and a worker that cannot start.
   */
  constructor(worker, program, words, listener) {
    this.#program = program;
    this.#words = words;
    this.#listener = listener;
    this.#active = this.#launch(STOP.none, worker);
  }

  /** @param {import("../common/mailbox.js").Message} message */
  send(message) {
    this.#active.worker.postMessage({ kind: "message", message }, buffersOf(message));
  }

  /**
   * Gives a file to this worker and all later ones.
   * @param {string} path
   * @param {Uint8Array<ArrayBuffer>} [bytes] With none, a file or folder is deleted.
   */
  share(path, bytes) {
    if (bytes) this.#files.set(path, bytes);
    else this.#files.delete(path);
    for (const process of [this.#active, this.#spare]) process?.worker.postMessage({ kind: "file", path, bytes });
  }

  /** @param {number} reason */
  stop(reason) {
    const process = this.#active;
    // A state that is being made has run nothing, and its greeting is all that the workbench waits for.
    if (process.starting > 0 && reason === STOP.reload && !this.#hasGreeted) return;
    if (this.#unheard === STOP.none) {
      process.worker.postMessage({ kind: "stop", reason });
      if (process.starting === 0) this.#awaitStop();
    }
    this.#unheard = Math.max(this.#unheard, reason);
  }

  #awaitStop() {
    this.#timers.grace = setTimeout(() => this.#replace(this.#unheard), GRACE_MILLISECONDS);
  }

  /** @param {number} reason */
  #launch(reason, worker = openWorker()) {
    /** @type {Process} */
    const process = { worker, starting: 1, hasStarted: false, held: [] };
    /** @param {Report} report */
    const hear = (report) => {
      if (process === this.#active) this.#hear(report);
      else if (process === this.#spare && report.kind === "failed") this.#dropSpare();
      else process.held.push(report);
    };
    worker.onmessage = (event) => hear(event.data);
    worker.onerror = (event) => hear({ kind: "failed", problem: event.message ?? "a file could not be downloaded" });
    worker.postMessage({ kind: "start", program: this.#program, words: this.#words, reason });
    for (const [path, bytes] of this.#files) worker.postMessage({ kind: "file", path, bytes });
    return process;
  }

  #dropSpare() {
    this.#spare?.worker.terminate();
    this.#spare = undefined;
  }

  /** @param {number} reason */
  #replace(reason) {
    for (const timer of Object.values(this.#timers)) clearTimeout(timer);
    this.#active.worker.terminate();
    this.#listener({ kind: "progress", task: 0, fraction: 0 });
    const spare = this.#spare;
    this.#active = spare ?? this.#launch(reason);
    this.#spare = undefined;
    this.#unheard = STOP.none;
    this.#hasGreeted = false;
    this.#timers.spare = 0;
    // The spare was started as after a reload. For any other reason it must greet the workbench again.
    this.#isMuted = spare !== undefined && reason !== STOP.reload;
    if (this.#isMuted) this.stop(reason);
    for (const report of spare?.held.splice(0) ?? []) this.#hear(report);
  }

  /** @param {Report} report */
  #hear(report) {
    const process = this.#active;
    if (report.kind === "stopping") {
      clearTimeout(this.#timers.grace);
      process.starting++;
      this.#unheard = STOP.none;
      this.#isMuted = this.#hasGreeted = false;
    } else if (report.kind === "ready") {
      process.starting--;
      process.hasStarted = true;
      if (this.#unheard !== STOP.none) this.#awaitStop();
      this.#timers.spare ||= setTimeout(() => (this.#spare = this.#launch(STOP.reload)), SPARE_DELAY_MILLISECONDS);
    } else if (report.kind === "deadline") {
      clearTimeout(this.#timers.deadline);
      if (report.seconds * 1000 < 2 ** 31) {
        this.#timers.deadline = setTimeout(() => this.stop(STOP.timeout), report.seconds * 1000);
      }
    } else if (report.kind === "failed" && process.hasStarted) {
      console.error(report.problem); // the browser's own stack or memory has run out
      this.#replace(STOP.memory);
    } else if (!(report.kind === "message" && this.#isMuted)) {
      this.#hasGreeted ||= report.kind === "message";
      this.#listener(report);
    }
  }
}
