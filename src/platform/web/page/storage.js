// Keeps the user's folder in localStorage, which is written before the call returns, so a reload straight after a key
// loses nothing. Each file is an item of its own, so two tabs disturb only what both change.

import { SETTINGS, inside } from "../common/disk.js";
import { SITE } from "./elements.js";
import { hideNotice, showNotice } from "./notices.js";

// The format's version, and the site, since several may share an origin. An item has a character for each byte.
const PREFIX = `noisebox 1 ${SITE.pathname} `;

const FULL = "The browser's storage is full, so your latest work will be lost when this page closes.";
const BLOCKED = "The browser does not let this page store anything, so your work will be lost when it closes.";

/** @param {Uint8Array} bytes */
function toItem(bytes) {
  let item = "";
  for (let at = 0; at < bytes.length; at += 4096) item += String.fromCharCode(...bytes.subarray(at, at + 4096));
  return item;
}

/** @param {string} item */
const toBytes = (item) => Uint8Array.from(item, (character) => character.charCodeAt(0));

export class Storage {
  /** @type {import("../common/archive.js").Files} All of the user's files, by their names inside the folder. */
  files = new Map();
  /** @type {Set<string>} Those whose last change is only in memory. */
  #unstored = new Set();
  /** @type {import("../common/disk.js").Disk | undefined} */
  #disk;
  #rescue;
  #trouble = "";

  /** @param {Record<string, () => void>} rescue Ways to take the work away, for when it cannot be stored. */
  constructor(rescue) {
    this.#rescue = rescue;
  }

  /**
   * Fills the workbench's disk, and keeps it up with other tabs.
   * @param {import("../common/disk.js").Disk} disk
   * @param {() => void} onChange
   */
  attach(disk, onChange) {
    this.#disk = disk;
    this.#readAll();
    addEventListener("storage", ({ key }) => {
      // Another page of this origin has cleared the storage, which is no reason to lose the work.
      if (key === null) for (const [name, bytes] of [...this.files]) this.note(`${SETTINGS}/${name}`, bytes);
      else if (key.startsWith(PREFIX)) this.#read(key.slice(PREFIX.length));
      onChange();
    });
    addEventListener("pageshow", ({ persisted }) => {
      if (!persisted) return;
      this.#readAll();
      onChange();
    });
    addEventListener("beforeunload", (event) => this.#unstored.size > 0 && event.preventDefault());
  }

  /**
   * @param {string} path
   * @param {Uint8Array<ArrayBuffer>} [bytes]
   */
  note(path, bytes) {
    const name = inside(SETTINGS, path);
    if (!name) return;
    if (bytes) this.files.set(name, bytes);
    else this.files.delete(name);
    this.#unstored.add(name);
    let trouble = "";
    // Newest first, since it may make room for the rest.
    for (const each of [name, ...this.#unstored]) trouble = this.#store(each) || trouble;
    this.#report(this.#unstored.size > 0 ? trouble : "");
  }

  /**
   * @param {string} name
   * @returns {string} What went wrong, if anything did.
   */
  #store(name) {
    if (!this.#unstored.has(name)) return "";
    const bytes = this.files.get(name);
    try {
      if (bytes) localStorage.setItem(PREFIX + name, toItem(bytes));
      else localStorage.removeItem(PREFIX + name);
    } catch (problem) {
      return /** @type {Error} */ (problem).name === "QuotaExceededError" ? FULL : BLOCKED;
    }
    this.#unstored.delete(name);
    return "";
  }

  /** @param {string} trouble */
  #report(trouble) {
    if (!trouble) hideNotice("storage");
    else if (trouble !== this.#trouble) showNotice("storage", trouble, this.#rescue);
    this.#trouble = trouble;
  }

  #readAll() {
    try {
      const stored = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
      const names = new Set([...this.files.keys(), ...stored.map((key) => key.slice(PREFIX.length))]);
      for (const name of names) this.#read(name);
    } catch {
      this.#report(BLOCKED);
    }
  }

  /** @param {string} name */
  #read(name) {
    if (this.#unstored.has(name)) return;
    const item = localStorage.getItem(PREFIX + name);
    this.#disk?.remove(`${SETTINGS}/${name}`);
    this.files.delete(name);
    if (item === null) return;
    this.files.set(name, toBytes(item));
    this.#disk?.write(`${SETTINGS}/${name}`, toBytes(item));
  }
}
