// The site inside another page's iframe, as ?embed asks. It takes that page's wheel and fingers only after a click.

import { showNotice } from "./notices.js";

export const IS_EMBEDDED = new URLSearchParams(location.search).has("embed");

/** @param {import("./workbench.js").Workbench} workbench */
export function connectEmbedding(workbench) {
  const { classList } = document.documentElement;
  classList.add("embedded", "resting");
  const wake = () => classList.remove("resting");
  const rest = () => classList.add("resting");

  // Stopped on its way down, an event never reaches the listener that would keep it from the page. A tap then comes as
  // a click of the mouse.
  for (const type of ["wheel", "touchstart", "touchmove", "touchend", "touchcancel"]) {
    addEventListener(type, (event) => classList.contains("resting") && event.stopPropagation(), { capture: true });
  }
  addEventListener("mousedown", wake, { capture: true });
  addEventListener("blur", rest);
  document.documentElement.addEventListener("mouseleave", rest);
  // With fingers nothing leaves, so it is enough that the page has been scrolled by its margin.
  new IntersectionObserver(rest, { threshold: 0.9 }).observe(document.body);

  workbench.on("open_tab", ({ address }) => {
    const tab = open(address);
    if (tab) tab.opener = null;
    else showNotice("tab", `This page does not let a new tab open. The sketch is at ${address.slice(0, 2000)}`);
  });
}
