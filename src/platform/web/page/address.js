// Keeps the address and the workbench at the same place, as in ?open=perlin&step=2, so that Back and reloading work.

import { IS_EMBEDDED } from "./embedding.js";

const MEMBERS = ["open", "sketch", "shared", "step", "browse", "edit"];
const LONGEST = 300_000; // characters; the workbench refuses fewer, and could not be told of many more

/** @typedef {import("./workbench.js").Notice} Notice */

/**
 * Whether Back should stop between two places. It does not for the editor, nor for a step that is known, or found not
 * to exist, only once its lesson has loaded.
 * @param {Notice} from
 * @param {Notice} to
 */
function hasMoved(from, to) {
  const differs = (/** @type {string} */ name) => from[name] !== to[name];
  return ["open", "sketch", "browse", "fragment"].some(differs) || (from.is_loaded && differs("step"));
}

/** @param {import("./workbench.js").Workbench} workbench */
export function connectAddress(workbench) {
  /** @type {Notice | undefined} None while the next place is the one that the address asked for. */
  let last;

  function go() {
    const query = new URLSearchParams(location.search);
    last = undefined;
    const members = [...MEMBERS, "embed"].map((name) => [name, query.get(name)?.slice(0, 1000)]);
    workbench.tell({ kind: "go", address: location.href.slice(0, LONGEST), ...Object.fromEntries(members) });
  }

  workbench.on("place", (place) => {
    if (IS_EMBEDDED) return; // a frame's history is its page's, whose Back button must keep its meaning
    const address = new URL(location.href);
    for (const name of MEMBERS) {
      if (place[name] === undefined) address.searchParams.delete(name);
      else address.searchParams.set(name, place[name]);
    }
    address.search = address.search.replace(/=(?=&|$)/g, "");
    address.hash = place.fragment ?? "";
    history[last && hasMoved(last, place) ? "pushState" : "replaceState"](null, "", address);
    last = place;
  });
  addEventListener("popstate", go);
  go();
}
