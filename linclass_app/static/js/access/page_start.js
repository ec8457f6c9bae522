// How a page starts for a screen reader: with a link that leads past the menu and the controls, and a main heading.

import { make } from "../browser/dom.js";

/** @param {import("../stage.js").Stage} stage That of the whole page. */
export function addPageStart(stage) {
  addSkipLink(stage);
  // A lesson or a deck has its own.
  const heading = make("h1", { class: "lc-unseen", hidden: "" }, "LinClass");
  stage.element.prepend(heading);
  stage.session.on("picture", () => {
    if (!stage.session.holding) heading.hidden = stage.element.querySelector(".lc-root h1") !== null;
  });
}

/** @param {import("../stage.js").Stage} stage */
function addSkipLink(stage) {
  stage.element.id = "lc-stage";
  const link = make("a", { href: `#${stage.element.id}` }, "Skip to the board");
  const board = () => [...stage.plots.values()].find(({ spec, area }) => spec.editable && area.offsetParent)?.area;
  const nav = make("nav", { class: "lc-skip", "aria-label": "Skip" }, link);
  link.onfocus = () => (link.textContent = board() ? "Skip to the board" : "Skip to the content");
  link.onclick = (event) => {
    // A shared scene may be in the address's fragment.
    event.preventDefault();
    const target = board() ?? stage.element.querySelector(".lc-root :is(a, button, input):not([hidden])");
    if (target instanceof HTMLElement) target.focus();
  };
  document.body.prepend(nav);
}
