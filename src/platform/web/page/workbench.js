// The workbench's instance, on the page's own thread: it queues what happens, and gives the program its turns.

import { instantiate } from "../common/instance.js";
import { mailboxImports } from "../common/mailbox.js";

/**
 * An Event of window/event.h. What is left out is zero or empty.
 * @typedef {{ type: string, text?: string } & Record<string, number | boolean | string | undefined>} InputEvent
 */
/** @typedef {{ kind: string } & Record<string, any>} Notice As in scripts/app/workbench/page. */

export class Workbench {
  /** @type {Awaited<ReturnType<typeof instantiate>> | undefined} */
  #instance;
  /** @type {InputEvent[]} */
  #events = [];
  /** @type {import("../common/mailbox.js").Message[]} */
  #inbox = [];
  /** @type {Uint8Array[]} */
  #notices = [];
  /** @type {Map<string, (notice: Notice) => void>} */
  #listeners = new Map();
  /** @type {((heap: import("../common/heap.js").Heap) => import("../common/instance.js").Imports)[]} */
  #providers = [];
  #pointer = { x: 0, y: 0 };
  #channel = new MessageChannel(); // a timer would be held to 4 ms
  #timer = 0;
  #state = { isRunning: false, isTurning: false, isDue: false };
  #complaint = "";
  #onFailure;

  /** @param {(problem: string) => void} onFailure */
  constructor(onFailure) {
    this.#onFailure = onFailure;
    this.#channel.port1.onmessage = () => this.#state.isDue && this.turn();
  }

  /**
   * Adds to what the C can call. For use before `load`.
   * @param {(heap: import("../common/heap.js").Heap) => import("../common/instance.js").Imports} provider
   */
  provide(provider) {
    this.#providers.push(provider);
  }

  /**
   * @param {import("../common/instance.js").Program} program
   * @param {(message: import("../common/mailbox.js").Message) => void} send To the script.
   * @param {(path: string, bytes?: Uint8Array<ArrayBuffer>) => void} onFile
   */
  async load(program, send, onFile) {
    this.#instance = await instantiate(program, {
      imports: (heap) =>
        Object.assign(
          mailboxImports(heap, this.#inbox, send),
          this.#ownImports(heap),
          ...this.#providers.map((provider) => provider(heap)),
        ),
      onFile,
      print: console.log,
      printErr: (line) => {
        console.warn(line);
        this.#complaint = line.startsWith("noisebox: ") ? line : this.#complaint || line;
      },
    });
    return this.#instance.disk;
  }

  /** @param {string[]} words The command line. */
  start(words) {
    this.#instance?.module.callMain(words);
    this.#state.isRunning = true;
    this.input({ type: "resize" });
    this.turn();
  }

  /** @param {InputEvent} event It has the place of the last that had one. */
  input(event) {
    if (typeof event.x === "number") this.#pointer = { x: event.x, y: Number(event.y) };
    this.#events.push({ ...this.#pointer, ...event });
    this.#wake();
  }

  /** @param {import("../common/mailbox.js").Message} message From the script. */
  deliver(message) {
    this.#inbox.push(message);
    this.#wake();
  }

  /** @param {Notice} notice */
  tell(notice) {
    this.#notices.push(new TextEncoder().encode(JSON.stringify(notice)));
    this.input({ type: "resize" }); // which changes nothing, and makes the Lua take a turn
  }

  /**
   * @param {string} kind
   * @param {(notice: Notice) => void} listener It is called after the turn, since the C must not be entered twice.
   */
  on(kind, listener) {
    this.#listeners.set(kind, listener);
  }

  /**
   * @param {number} task
   * @param {number} fraction
   */
  showProgress(task, fraction) {
    this.#instance?.module._web_show_progress(task, fraction);
  }

  /** Acts at once on what is waiting. A browser allows some things only while it handles the user's own action. */
  turn() {
    const state = this.#state;
    if (!this.#instance || !state.isRunning || state.isTurning) return;
    clearTimeout(this.#timer);
    state.isDue = false;
    state.isTurning = true;
    let seconds = -1;
    try {
      seconds = this.#instance.module._web_turn();
    } catch (problem) {
      this.#complaint = `${problem}`;
    }
    state.isTurning = false;
    state.isRunning = seconds >= 0;
    if (!state.isRunning) this.#onFailure(this.#complaint);
    else if (seconds === 0) this.#wake();
    else this.#timer = setTimeout(() => this.turn(), Math.ceil(seconds * 1000));
  }

  #wake() {
    if (!this.#state.isDue) this.#channel.port2.postMessage(null);
    this.#state.isDue = true;
  }

  /**
   * @param {import("../common/heap.js").Heap} heap
   * @returns {import("../common/instance.js").Imports}
   */
  #ownImports(heap) {
    /** @type {InputEvent | undefined} */
    let event;
    return {
      js_is_workbench: () => true,
      js_next_event: () => {
        event = this.#events.shift();
        return event !== undefined;
      },
      js_event_number: (name) => Number(event?.[heap.text(name)] ?? 0),
      js_event_text: (name, text, room) => heap.writeText(text, room, `${event?.[heap.text(name)] ?? ""}`),
      js_tell_page: (text) => {
        const notice = JSON.parse(heap.text(text));
        queueMicrotask(() => this.#listeners.get(notice.kind)?.(notice));
      },
      js_notice_size: () => this.#notices[0]?.length ?? 0,
      js_take_notice: (text) => heap.write(text, this.#notices.splice(0, 1)[0]),
    };
  }
}
