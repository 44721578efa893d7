// What the page and a script's worker say to each other.
import type { Program } from "./instance.js";
import type { Message } from "./mailbox.js";

type Shared = { kind: "message"; message: Message } | { kind: "file"; path: string; bytes?: Uint8Array<ArrayBuffer> }; // with no bytes, it is deleted

export type Order =
  | Shared
  | { kind: "start"; program: Program; words: string[]; reason: number } // why the last script was stopped
  | { kind: "stop"; reason: number };

export type Report =
  | Shared
  | { kind: "stopping" } // it has heard, and is making a fresh Lua state
  | { kind: "ready" } // that state has greeted the workbench
  | { kind: "deadline"; seconds: number }
  | { kind: "progress"; task: number; fraction: number }
  | { kind: "failed"; problem: string };
