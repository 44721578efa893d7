// A worker that runs scripts. It is given the bundled and the dropped files, and none of the user's stored work.

import { OUT, inside } from "../common/disk.js";
import { STATUS_WAITING, STOP, instantiate } from "../common/instance.js";
import { buffersOf, mailboxImports } from "../common/mailbox.js";

/** @typedef {import("../common/orders.js").Order} Order */

// A worker cannot hear how far behind the page is, so a loop that prints is held to a pace that it can keep.
const BURST = 128;
const BURST_MILLISECONDS = 16;

/** @type {import("../common/mailbox.js").Message[]} */
const inbox = [];
const burst = { count: 0, ends: 0 };
let complaint = "";

/**
 * @param {import("../common/orders.js").Report} report
 * @param {Transferable[]} [transfer]
 */
function tell(report, transfer = []) {
  self.postMessage(report, { transfer });
}

/** @param {import("../common/mailbox.js").Message} message */
function send(message) {
  if (++burst.count === BURST) {
    while (performance.now() < burst.ends);
    burst.count = 0;
    burst.ends = performance.now() + BURST_MILLISECONDS;
  }
  tell({ kind: "message", message }, buffersOf(message));
}

/** @param {Order & { kind: "start" }} order */
async function start({ program, words }) {
  const instance = await instantiate(program, {
    imports: (heap) => ({
      ...mailboxImports(heap, inbox, send),
      js_set_deadline: (seconds) => tell({ kind: "deadline", seconds }),
      js_report_progress: (task, fraction) => tell({ kind: "progress", task, fraction }),
    }),
    onFile(path, bytes) {
      if (inside(OUT, path)) tell({ kind: "file", path, bytes }, bytes && [bytes.buffer]);
    },
    print: console.log,
    printErr: (line) => (complaint = line),
  });
  instance.module.callMain(words);
  return instance;
}

/**
 * @param {Awaited<ReturnType<typeof start>>} instance
 * @param {Order} order
 */
function obey({ module, disk }, order) {
  if (order.kind === "file") return order.bytes ? disk.write(order.path, order.bytes) : disk.remove(order.path);
  if (order.kind === "message") inbox.push(order.message);
  if (order.kind === "stop") tell({ kind: "stopping" });
  const status = module._web_serve(order.kind === "message" ? STOP.none : order.reason);
  if (status !== STATUS_WAITING) throw new Error(complaint);
  if (order.kind !== "message") tell({ kind: "ready" });
}

/** @type {ReturnType<typeof start>} */
let started;

self.onmessage = (/** @type {MessageEvent<Order>} */ { data: order }) => {
  if (order.kind === "start") started = start(order);
  started.then((instance) => obey(instance, order)).catch((problem) => tell({ kind: "failed", problem: `${problem}` }));
};
