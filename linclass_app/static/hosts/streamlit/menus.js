// Streamlit's own menus and expanders, made to behave as the stage's do.

import { closeOnPressOutside } from "../../js/overlays/dismissal.js";

const GROWING_MS = 1500;

/** @param {Record<string, string>} selectors From linclass_app/hosts/streamlit/internals.py. */
export function guardMenus(selectors) {
  /** @type {(name: string) => HTMLElement | null} */
  const expanded = (name) => document.querySelector(`:is(${selectors[name]})[aria-expanded="true"]`);
  /** @type {(...parts: string[]) => (path: EventTarget[]) => boolean} */
  function within(...parts) {
    return ([target]) => target instanceof Element && parts.some((part) => target.closest(part));
  }
  closeOnPressOutside({
    isOpen: () => Boolean(expanded("menu-opener")),
    contains: within(selectors.header, selectors.menu),
    close: () => expanded("menu-opener")?.click(),
  });
}

/** An expander may open below the window's edge. It grows for a moment, and the page follows it. */
export function revealExpanders() {
  document.addEventListener("click", ({ target }) => {
    const details = target instanceof Element && target.closest("summary")?.closest("details");
    if (!details) return;
    const growth = new ResizeObserver(() => details.open && details.scrollIntoView({ block: "nearest" }));
    growth.observe(details);
    setTimeout(() => growth.disconnect(), GROWING_MS);
  });
}
