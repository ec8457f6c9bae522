// A table of plain words and numbers, shown and copied with every digit.

import { listing } from "../blocks/text.js";
import { inFull } from "../controls/typed.js";
import { make } from "../browser/dom.js";
import { View } from "../view.js";
import { copyButtons } from "./copying.js";

/** @import { Spec } from "../types.js" */

const MOST_ROWS_SHOWN = 100;

/** @param {"th" | "td"} tag */
function createRow(tag) {
  const element = make("tr");
  const show = listing(element, () => {
    const cell = make(tag);
    /** @param {string | number} value */
    const write = (value) => {
      const words = typeof value === "number" ? inFull(value) : value;
      if (cell.textContent !== words) cell.textContent = words;
    };
    return { element: cell, show: write };
  });
  return { element, show };
}

export class Copyable extends View {
  /** @type {Spec} */
  #spec = {};
  #caption = make("strong");
  #head = createRow("th");
  #body = make("tbody");
  #showRows = listing(this.#body, () => createRow("td"));
  #more = make("p", { class: "lc-text lc-hint" });
  #bar = make("div", { class: "lc-table-bar" }, this.#caption);
  #table = make("table", {}, make("thead", {}, this.#head.element), this.#body);
  #scroller = make("div", { class: "lc-table lc-scroller", tabindex: 0, role: "group" }, this.#table);
  element = make("div", { class: "lc-copyable" }, this.#bar, this.#scroller, this.#more);

  /** @param {Spec} spec */
  update(spec) {
    const { name, head, rows } = spec;
    if (!this.#spec.name) {
      this.#caption.textContent = this.#scroller.ariaLabel = name;
      const copy = () => ({ cells: [this.#spec.head, ...this.#spec.rows] });
      this.#bar.append(copyButtons(this.stage, name.toLowerCase(), copy));
    }
    this.#spec = spec;
    this.#head.show(head);
    this.#showRows(rows.slice(0, MOST_ROWS_SHOWN));
    this.#more.hidden = rows.length <= MOST_ROWS_SHOWN;
    this.#more.textContent = `The first ${MOST_ROWS_SHOWN} rows. A copy has all ${rows.length.toLocaleString("en")}.`;
  }
}
