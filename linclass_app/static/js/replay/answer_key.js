// A whole run as a table, a page of rows at a time. A player of the same run marks its step in it.

import { listing } from "../blocks/text.js";
import { inFull } from "../controls/typed.js";
import { button, make, setAttribute, setDisabled } from "../browser/dom.js";
import { View } from "../view.js";
import { copyButtons } from "../worksheet/copying.js";
import { keyRows } from "./key_rows.js";
import { numeral } from "./numerals.js";
import { runOf } from "./run.js";
import { Timeline } from "./timeline.js";
import { keptWeights, whole } from "./words.js";

/** @import { Stage } from "../stage.js" */
/** @import { Spec } from "../types.js" */
/** @import { RunState } from "./run.js" */

const DIGITS = 5;
// A page has fewer rows where they are wide.
const [MOST_ROWS, FEWEST_ROWS, MOST_CELLS] = [60, 5, 1000];
// Thousands of weights would stall the page, so they are shown this many columns at a time.
const MOST_COLUMNS = 200;

/** @param {"th" | "td"} tag */
function createRow(tag) {
  const element = make("tr");
  const showCells = listing(element, () => {
    const cell = make(tag, tag === "th" ? { scope: "col" } : {});
    /** @param {{value: string | number, isWeight: boolean}} content */
    const show = ({ value, isWeight }) => {
      const words = typeof value === "number" ? numeral(value, DIGITS) : value;
      if (cell.textContent !== words) cell.textContent = words;
      setAttribute(cell, "title", typeof value === "number" && inFull(value) !== words ? inFull(value) : null);
      setAttribute(cell, "class", isWeight ? "lc-weight" : null);
    };
    return { element: cell, show };
  });
  /** @param {{cells: (string | number)[], columns: number[], weights: number, isIdle?: boolean}} row */
  const show = ({ cells, columns, weights, isIdle }) => {
    setAttribute(element, "data-idle", isIdle ? "" : null);
    showCells(columns.map((j) => ({ value: cells[j], isWeight: j >= cells.length - weights })));
  };
  return { element, show };
}

export class AnswerKey extends View {
  /** @type {Spec} */
  #spec = {};
  /** @type {({timeline: Timeline, lastListed: number, pageSize: number} & ReturnType<keyRows>) | null} */
  #key = null;
  #page = 0;
  #columnPage = 0;
  /** The position that the player is on, if there is one. */
  #marked = -1;
  #head = createRow("th");
  #body = make("tbody");
  #showRows = listing(this.#body, () => createRow("td"));
  #table = make("table", {}, make("thead", {}, this.#head.element), this.#body);
  #scroller = make(
    "div",
    { class: "lc-table lc-scroller", tabindex: 0, role: "group", "aria-label": "The steps" },
    this.#table,
  );
  #turners = [
    button({ label: "First rows", icon: "keyboard_double_arrow_left", iconOnly: true }, () => this.#turn(-Infinity)),
    button({ label: "Earlier rows", icon: "chevron_left", iconOnly: true }, () => this.#turn(-1)),
    button({ label: "Later rows", icon: "chevron_right", iconOnly: true }, () => this.#turn(1)),
    button({ label: "Last rows", icon: "keyboard_double_arrow_right", iconOnly: true }, () => this.#turn(Infinity)),
  ];
  #range = make("span");
  #pager = make("div", { class: "lc-copying" }, ...this.#turners, this.#range);
  #columnTurners = [
    button({ label: "Earlier columns", icon: "chevron_left", iconOnly: true }, () => this.#turnColumns(-1)),
    button({ label: "Later columns", icon: "chevron_right", iconOnly: true }, () => this.#turnColumns(1)),
  ];
  #columnRange = make("span");
  #columnPager = make("div", { class: "lc-copying" }, ...this.#columnTurners, this.#columnRange);
  #refusal = make("p", { class: "lc-text lc-warning" });
  #note = make("p", { class: "lc-text lc-hint" });
  #bar = make(
    "div",
    { class: "lc-table-bar" },
    copyButtons(this.stage, "the steps", () => ({ cells: this.#cells() })),
    this.#pager,
    this.#columnPager,
  );
  element = make(
    "div",
    { class: "lc-answer-key", "data-testid": "answer-key" },
    this.#bar,
    this.#scroller,
    this.#refusal,
    this.#note,
  );

  /** A run that waits for its turn in a drag keeps the points that it was fitted to. */
  #paced = this.stage.pacer.paced({ element: this.element, update: (spec) => this.#load(spec) });

  /** @param {Stage} stage */
  constructor(stage) {
    super(stage);
    stage.workedSteps.add(this);
  }

  dispose() {
    this.stage.workedSteps.delete(this);
    this.#paced.dispose?.();
  }

  /** @param {Spec} spec */
  update(spec) {
    const { document } = this.stage.session;
    if (document) this.#paced.update({ ...spec, document });
  }

  /** @param {Spec} spec */
  #load(spec) {
    const [old, { document }] = [this.#spec, spec];
    this.#spec = spec;
    const isSame = old.run?.id === spec.run.id && old.byVisit === spec.byVisit;
    const hasSameNames = old.document?.classes === document.classes && old.document.axes === document.axes;
    const hasSameSymbols = JSON.stringify(old.run?.symbols) === JSON.stringify(spec.run.symbols);
    if (isSame && old.run.complete >= spec.run.complete && hasSameNames && hasSameSymbols) return;
    const timeline = new Timeline(runOf(spec.run, document), spec.byVisit);
    const rows = keyRows(timeline, document);
    const pageSize = Math.max(FEWEST_ROWS, Math.min(MOST_ROWS, Math.floor(MOST_CELLS / rows.head.length)));
    // No row is left out, so a row's position is its number.
    this.#key = { timeline, lastListed: Math.min(timeline.lastUnthinned, spec.mostRows), pageSize, ...rows };
    this.#marked = -1;
    if (!isSame) this.#page = 0;
    this.#draw();
  }

  /**
   * @param {Timeline} played
   * @param {RunState} state
   */
  show(played, state) {
    if (!this.#key || played.run.spec.id !== this.#key.timeline.run.spec.id) return;
    const { timeline, pageSize } = this.#key;
    const position = timeline.byVisit ? (state.visit?.number ?? 0) : state.step;
    if (position === this.#marked) return;
    // After an edit the player rests at the end, but a table is read from its start.
    const follows = this.#marked >= 0;
    this.#marked = position;
    const page = follows ? Math.floor(position / pageSize) : this.#page;
    if (page !== this.#page) this.#turn(page - this.#page);
    const row = this.#mark();
    if (follows && row) this.#reveal(row);
  }

  /** @param {number} pages */
  #turn(pages) {
    this.#page = Math.max(0, this.#page + pages);
    this.#draw();
    this.#scroller.scrollTop = 0;
  }

  /** @param {number} pages */
  #turnColumns(pages) {
    this.#columnPage += pages;
    this.#draw();
    this.#scroller.scrollLeft = 0;
  }

  /** @param {number} count Of all the columns. Return those in view; the first, with the step, is always there. */
  #showColumns(count) {
    const lastPage = Math.floor((count - 2) / MOST_COLUMNS);
    this.#columnPage = Math.min(this.#columnPage, lastPage);
    const first = 1 + this.#columnPage * MOST_COLUMNS;
    const columns = [...Array(count).keys()].slice(first, first + MOST_COLUMNS);
    this.#columnPager.hidden = !lastPage;
    this.#columnRange.textContent = `columns ${whole(first)}–${whole(first + columns.length - 1)} of ${whole(count - 1)}`;
    this.#columnTurners.forEach((each, i) => setDisabled(each, this.#columnPage === (i ? lastPage : 0)));
    return [0, ...columns];
  }

  #draw() {
    if (!this.#key) return;
    const { timeline, lastListed, pageSize, head, weights, at } = this.#key;
    const lastPage = Math.floor(lastListed / pageSize);
    this.#page = Math.min(this.#page, lastPage);
    const first = this.#page * pageSize;
    const last = Math.min(first + pageSize - 1, lastListed);
    const columns = this.#showColumns(head.length);
    this.#head.show({ cells: head, columns, weights });
    const positions = Array.from({ length: last - first + 1 }, (_, i) => first + i);
    this.#showRows(positions.map((each) => ({ cells: at(each), columns, weights, isIdle: !timeline.at(each).before })));
    this.#mark();
    this.#pager.hidden = !lastPage;
    this.#range.textContent = `${whole(first)}–${whole(last)} of ${whole(lastListed)}`;
    this.#turners.forEach((each, i) => setDisabled(each, this.#page === (i < 2 ? 0 : lastPage)));
    this.#refusal.textContent = refusalOf(timeline, lastListed, head[0]);
    this.#refusal.hidden = !this.#refusal.textContent;
    this.#note.textContent = notesOn(timeline, lastListed);
  }

  #mark() {
    const row = this.#body.children[this.#marked - this.#page * (this.#key?.pageSize ?? 0)];
    this.#body.querySelector("[aria-current]")?.removeAttribute("aria-current");
    row?.setAttribute("aria-current", "step");
    return row;
  }

  /** @param {Element} row Only the table scrolls, so that on a phone the board stays in view. */
  #reveal(row) {
    const [inner, outer] = [row, this.#scroller].map((part) => part.getBoundingClientRect());
    const above = inner.top - outer.top - this.#head.element.offsetHeight;
    this.#scroller.scrollTop += Math.min(above, Math.max(0, inner.bottom - outer.top - this.#scroller.clientHeight));
  }

  #cells() {
    if (!this.#key) return [[]];
    const { lastListed, head, at } = this.#key;
    return [head, ...Array.from({ length: lastListed + 1 }, (_, row) => at(row))];
  }
}

/** @param {Timeline} timeline How many steps, or visits, the whole run has. */
function totalOf({ run, byVisit }) {
  return byVisit ? run.spec.updates.totalVisits : run.steps;
}

/** @type {(timeline: Timeline, lastListed: number, noun: string) => string} */
function refusalOf(timeline, lastListed, noun) {
  if (!timeline.run.spec.complete || lastListed >= totalOf(timeline)) return "";
  const [total, most] = [totalOf(timeline), lastListed].map((count) => whole(count));
  const remedy = timeline.run.spec.width > 2 ? "Use fewer features or epochs" : "Lower the epochs";
  return `This run has ${total} ${noun}s, and its key can hold only the first ${most}. ${remedy} to list them all.`;
}

/** @type {(timeline: Timeline, lastListed: number) => string} */
function notesOn(timeline, lastListed) {
  const { run } = timeline;
  const kept = keptWeights(run);
  const notes = [
    !run.spec.complete && lastListed < totalOf(timeline) && "The rest follow when you pause.",
    run.spec.descent && run.spec.rule,
    `Each row ends with the new weights, shown to ${DIGITS} digits and copied with all.`,
    kept && `The perceptron keeps ${kept}, not the last.`,
  ];
  return notes.filter(Boolean).join(" ");
}
