// Numbers typed into rows and columns. They are sent together, so a change that needs two boxes can be typed in turn.

import { make, setAttribute, whenChanged } from "../browser/dom.js";
import { render } from "../text/markup.js";
import { TextBox, reasonBox } from "./text_box.js";
import { Field } from "./field.js";
import { inFull, readNumber } from "./typed.js";

/** @import { Spec } from "../types.js" */

export class Matrix extends Field {
  #table = make("table", { role: "group" });
  #reason = reasonBox();
  element = make("div", { class: "lc-matrix" }, this.caption, make("div", {}, this.#table), this.#reason);
  /** @type {TextBox[][]} */
  #entries = [];

  /** @param {Spec} spec */
  update(spec) {
    this.describe(spec, this.#table);
    this.#build([spec.rows, spec.columns, [this.stage.session.document?.classes, this.stage.theme.classStyles]]);
    this.element.classList.toggle("lc-inline-matrix", Boolean(spec.inline));
    if (this.isPending) return;
    this.#entries.forEach((row, i) =>
      row.forEach((entry, j) => entry.show(spec.value ? inFull(spec.value[i][j]) : "")),
    );
  }

  #build = whenChanged((/** @type {[string[], string[], unknown]} */ [rows, columns]) => {
    const hasHeadings = rows.some(Boolean);
    const head = columns.map((column) => make("th", { scope: "col" }, column));
    this.#table.replaceChildren(make("tr", {}, hasHeadings ? make("td") : "", ...head));
    this.#reason.textContent = "";
    this.#entries = rows.map((markup) => {
      const heading = make("th", { scope: "row" }, render(this.stage, markup));
      const entries = columns.map(() => new TextBox(this.#reason, () => this.#commit()));
      entries.forEach(({ input }, j) => {
        setAttribute(input, "placeholder", columns[j]);
        setAttribute(input, "aria-label", markup ? `${columns[j]} of ${heading.textContent}` : columns[j]);
      });
      const cells = entries.map(({ input }) => make("td", {}, input));
      this.#table.append(make("tr", {}, hasHeadings ? heading : "", ...cells));
      return entries;
    });
  });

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
