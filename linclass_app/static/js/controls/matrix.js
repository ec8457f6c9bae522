// Numbers typed into rows and columns. They are sent together, so a change that needs two boxes can be typed in turn.

import { make, setAttribute, whenChanged } from "../browser/dom.js";
import { render } from "../text/markup.js";
import { featuresOf } from "../connection/table.js";
import { TextBox, reasonBox } from "./text_box.js";
import { Field } from "./field.js";
import { inFull, readNumber } from "./typed.js";

/** @import { Spec } from "../types.js" */

const MOST_COLUMNS_ACROSS = 4;
const LONGEST_HEADING_ACROSS = 7;

export class Matrix extends Field {
  #table = make("table", { role: "group" });
  #reason = reasonBox();
  element = make("div", { class: "lc-matrix" }, this.caption, make("div", {}, this.#table), this.#reason);
  /** @type {TextBox[][]} */
  #entries = [];

  /** @param {Spec} spec */
  update(spec) {
    this.describe(spec, this.#table);
    const isTall = this.#isTall;
    this.element.classList.toggle("lc-tall", isTall);
    this.#build([
      spec.rows,
      spec.columns,
      isTall,
      [this.stage.session.document?.classes, this.stage.theme.classStyles],
    ]);
    this.element.classList.toggle("lc-inline-matrix", Boolean(spec.inline));
    if (this.isPending) return;
    this.#entries.forEach((row, i) =>
      row.forEach((entry, j) => entry.show(spec.value ? inFull(spec.value[i][j]) : "")),
    );
  }

  /** Whether its columns are shown as rows, which leaves room for many features and their names. */
  get #isTall() {
    const { document } = this.stage.session;
    /** @type {string[]} */
    const columns = this.spec.columns;
    if (this.spec.inline || !document || featuresOf(document).length <= 2) return false;
    return columns.length > MOST_COLUMNS_ACROSS || columns.some(({ length }) => length > LONGEST_HEADING_ACROSS);
  }

  #build = whenChanged((/** @type {[string[], string[], boolean, unknown]} */ [rows, columns, isTall]) => {
    const rowHeads = rows.map((markup) => make("th", { scope: isTall ? "col" : "row" }, render(this.stage, markup)));
    const columnHeads = columns.map((column) => make("th", { scope: isTall ? "row" : "col", title: column }, column));
    this.#reason.textContent = "";
    this.#entries = rows.map((markup, i) =>
      columns.map((column, j) => {
        const entry = new TextBox(this.#reason, () => this.#commit());
        setAttribute(entry.input, "placeholder", isTall ? null : column);
        setAttribute(entry.input, "aria-label", markup ? `${column} of ${rowHeads[i].textContent}` : column);
        entry.input.onpaste = (event) => this.#paste(event, i, j);
        return entry;
      }),
    );
    const boxes = this.#entries.map((row, i) => [rowHeads[i], ...row.map(({ input }) => make("td", {}, input))]);
    let grid = [[make("td"), ...columnHeads], ...boxes];
    if (!rows.some(Boolean)) grid = grid.map((row) => row.slice(1));
    const lines = isTall ? grid[0].map((_, j) => grid.map((row) => row[j])) : grid;
    this.#table.replaceChildren(...lines.map((cells) => make("tr", {}, ...cells)));
  });

  /** @type {(event: ClipboardEvent, row: number, column: number) => void} Several numbers fill the row from here on. */
  #paste(event, row, column) {
    const text = (event.clipboardData?.getData("text/plain") ?? "").replace(/[()[\]]/g, "").trim();
    // A lone comma may be a decimal mark.
    const parts = text.split(/[\s;]/.test(text) || !/,.*,/.test(text) ? /,?[\s;]+/ : ",");
    if (parts.length < 2 || parts.includes("/")) return;
    event.preventDefault();
    const entries = this.#entries[row].slice(column);
    if (parts.length > entries.length) {
      this.#reason.textContent = `Nothing was pasted. There are ${parts.length} numbers, and room for ${entries.length}.`;
      return;
    }
    this.#reason.textContent = "";
    parts.forEach((part, j) => entries[j].retype(part));
    this.#commit();
  }

  #commit() {
    if (this.spec.needsEnter && !this.element.contains(document.activeElement)) return;
    // With no value it is a form, sent once it is filled in and then emptied for the next.
    const isForm = !this.spec.value;
    const blank = this.#entries.flat().find(({ input }) => !input.value.trim());
    if (isForm && blank) return this.element.contains(document.activeElement) ? blank.input.focus() : undefined;
    const typed = this.#entries.flat().filter(({ isTyped }) => isTyped);
    const read = this.#entries.map((row) => row.map(({ input }) => readNumber(input.value)));
    const refusals = read.flat().map((each) => ("refusal" in each ? each.refusal : ""));
    for (const entry of typed) entry.refuse("");
    this.#entries.flat().forEach((entry, i) => refusals[i] && entry.refuse(refusals[i]));
    if (refusals.some(Boolean)) return;
    const outcomes = typed.map((entry) => entry.sending());
    const values = read.map((row) => row.map((each) => "value" in each && each.value));
    const comesBack = isForm && this.element.contains(document.activeElement);
    this.send(values, undefined, (refusal) => {
      for (const tell of outcomes) tell(refusal);
      if (isForm && !refusal) for (const entry of typed) entry.show("");
    });
    if (comesBack) typed[0].input.focus();
  }
}
