// The table's columns of features. Of many, one page is drawn, so that 1,000 cost no more than sixteen.

import { featuresOf } from "../connection/table.js";
import { make, whenChanged } from "../browser/dom.js";

/** @import { Session } from "../connection/session.js" */

const ON_A_PAGE = 16;
const LONGEST_HEADING = 14;

export class FeatureColumns {
  /** The menu of the pages. */
  #menu = make("select", { "aria-label": "Columns shown" });
  element = make("div", { class: "lc-menu-field" }, this.#menu);
  #page = 0;
  #session;
  #redraw;

  /**
   * @param {Session} session
   * @param {() => void} redraw
   */
  constructor(session, redraw) {
    this.#session = session;
    this.#redraw = redraw;
    this.#menu.onchange = () => this.turnTo(this.all[this.#menu.selectedIndex * ON_A_PAGE]);
  }

  /** The scene's columns that the classifier uses. */
  get all() {
    const { document } = this.#session;
    return document ? featuresOf(document) : [];
  }

  get shown() {
    return this.all.slice(this.#page * ON_A_PAGE, (this.#page + 1) * ON_A_PAGE);
  }

  /** The property that css/worksheet.css reads. Many features are hard to tell apart unless their names have room. */
  get style() {
    const longest = this.all.length > 2 ? Math.max(...this.shown.map((column) => this.nameOf(column).length)) : 0;
    return `--lc-name-width: ${Math.min(longest, LONGEST_HEADING) + 4}ch`;
  }

  /** @param {number} column */
  nameOf(column) {
    return this.#session.document?.axes[column] ?? "";
  }

  /** @param {number} row Every column of the point in this row, with the edits that are on their way. */
  valuesAt(row) {
    const { values, x, y } = this.#session.points;
    return values?.[row] ?? [x[row], y[row]];
  }

  /** @param {number} column */
  turnTo(column) {
    this.#page = Math.floor(Math.max(0, this.all.indexOf(column)) / ON_A_PAGE);
    this.#redraw();
  }

  update() {
    const count = this.all.length;
    this.#page = Math.max(0, Math.min(this.#page, Math.ceil(count / ON_A_PAGE) - 1));
    this.#listPages(count);
    this.#menu.selectedIndex = this.#page;
    this.element.hidden = count <= ON_A_PAGE;
  }

  #listPages = whenChanged((/** @type {number} */ count) => {
    this.#menu.replaceChildren();
    for (let first = 1; first <= count; first += ON_A_PAGE) {
      const last = Math.min(count, first + ON_A_PAGE - 1);
      const range = first === last ? `Column ${first}` : `Columns ${first}–${last.toLocaleString("en")}`;
      this.#menu.append(make("option", {}, `${range} of ${count.toLocaleString("en")}`));
    }
  });
}
