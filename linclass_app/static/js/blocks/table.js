// Tables. Cells are kept and rewritten in place, because they change many times a second in a drag.

import { make, setAttribute } from "../browser/dom.js";
import { showing } from "../text/markup.js";
import { View } from "../view.js";
import { styleClasses } from "./group.js";
import { listing } from "./text.js";

/** @import { Stage } from "../stage.js" */
/** @import { Spec } from "../types.js" */

/** @param {[number | string, number]} bar A colour, and a length from −1 to 1. */
function barStyle([colour, length]) {
  const [from, to] = [Math.min(0, length), Math.max(0, length)].map((end) => `${50 + 50 * end}%`);
  return `--lc-bar: var(--lc-${colour}); --lc-bar-from: ${from}; --lc-bar-to: ${to}`;
}

/**
 * @param {Stage} stage
 * @param {"col" | "row" | null} scope What the cell is the heading of, if anything.
 */
function createCell(stage, scope) {
  const element = scope ? make("th", { scope }) : make("td");
  const contents = { plain: make("span"), pressable: make("button", { type: "button" }) };
  const shows = { plain: showing(stage, contents.plain), pressable: showing(stage, contents.pressable) };
  /** @param {string | Spec} given */
  function show(given) {
    const { text, tint, hint, action, chosen, bar } =
      typeof given === "string" ? /** @type {Spec} */ ({ text: given }) : given;
    const kind = action ? "pressable" : "plain";
    if (element.firstChild !== contents[kind]) element.replaceChildren(contents[kind]);
    shows[kind](text);
    // An empty corner is no heading.
    if (scope) setAttribute(element, "role", text ? null : "cell");
    setAttribute(element, "title", hint || null);
    const colour = tint && `color-mix(in srgb, var(--lc-${tint[0]}) ${Math.round(30 * tint[1])}%, transparent)`;
    setAttribute(element, "style", colour ? `background: ${colour}` : bar ? barStyle(bar) : null);
    if (!action) return;
    setAttribute(contents.pressable, "aria-pressed", chosen);
    contents.pressable.onclick = () => stage.session.edit({ kind: "act", name: action[0], value: action[1] });
  }
  return { element, show };
}

/**
 * @param {Stage} stage
 * @param {boolean} isHead
 */
function createRow(stage, isHead) {
  const element = make("tr");
  const scope = () => (isHead ? "col" : element.children.length ? null : "row");
  return { element, show: listing(element, () => createCell(stage, scope())) };
}

export class Table extends View {
  #caption = make("caption");
  #head = createRow(this.stage, true);
  #body = make("tbody");
  element = make("div", {}, make("table", {}, this.#caption, make("thead", {}, this.#head.element), this.#body));
  #showCaption = showing(this.stage, this.#caption);
  #showRows = listing(this.#body, () => createRow(this.stage, false));

  /** @param {Spec} spec */
  update(spec) {
    setAttribute(this.element, "class", styleClasses(`table ${spec.style}`));
    this.#showCaption(spec.caption);
    this.#head.show(spec.head);
    this.#showRows(spec.rows);
  }
}
