// One row of the table of points, and the last row, in which a new point is typed.

import { listing } from "../blocks/text.js";
import { TextBox } from "../controls/text_box.js";
import { inFull, readNumber } from "../controls/typed.js";
import { button, make, setAttribute } from "../browser/dom.js";
import { showing } from "../text/markup.js";
import { writtenResult } from "./column_widths.js";

/** @import { Stage } from "../stage.js" */

/**
 * What the rows of one table share.
 * @typedef {{stage: Stage, reason: HTMLElement, classList: string}} TableParts
 */

/** @type {(...children: (Node | string)[]) => HTMLElement} */
const cell = (...children) => make("div", { role: "cell" }, ...children);

/** The boxes for a point's coordinates and class. */
class Boxes {
  /**
   * @param {TableParts} table
   * @param {(column: number) => void} commit
   */
  constructor(table, commit) {
    this.table = table;
    this.entries = [0, 1, 2].map((column) => new TextBox(table.reason, () => commit(column)));
    this.entries[2].input.setAttribute("list", table.classList);
    this.cells = this.entries.map(({ input }) => cell(input));
  }

  /** @param {string} whose */
  label(whose) {
    const { axes = [], one_feature: isAlone = false } = this.table.stage.session.document ?? {};
    this.cells[1].hidden = isAlone;
    [...axes, "Class"].forEach((name, i) => setAttribute(this.entries[i].input, "aria-label", `${name} of ${whose}`));
  }

  /** @param {number} column Return its number, or else null, having said why. */
  number(column) {
    const read = readNumber(this.entries[column].input.value);
    this.entries[column].refuse("refusal" in read ? read.refusal : "");
    return "value" in read ? read.value : null;
  }
}

export class PointRow {
  grip = make("button", { type: "button", draggable: "true", title: "Drag, or Alt+↑ and Alt+↓, to reorder" });
  #heldOut = make("input", { type: "checkbox" });
  #marker = make("span");
  #results = make("div", { class: "lc-results" });
  #boxes;
  #showMarker;
  #showResults;
  #stage;
  index = 0;

  /**
   * @param {TableParts} table
   * @param {number} id
   */
  constructor(table, id) {
    const { stage } = table;
    this.id = id;
    this.#stage = stage;
    this.#boxes = new Boxes(table, (column) => this.#commit(column));
    this.#boxes.cells[2].prepend(this.#marker);
    this.#showMarker = showing(stage, this.#marker);
    this.#showResults = listing(this.#results, () => {
      const element = cell();
      return { element, show: showing(stage, element) };
    });
    this.#heldOut.onchange = () => stage.session.edit({ kind: "hold_out", ids: [id], value: this.#heldOut.checked });
    /** @type {HTMLElement[]} */
    this.controls = [this.grip, ...this.#boxes.entries.map(({ input }) => input), this.#heldOut];
    const head = make("div", { role: "rowheader" }, this.grip);
    this.element = make("div", { role: "row" }, head, ...this.#boxes.cells, cell(this.#heldOut), this.#results);
  }

  /** Whether it holds typed text, which would be lost with the row. */
  get isTyped() {
    return this.#boxes.entries.some(({ isTyped }) => isTyped);
  }

  /**
   * @param {number} index
   * @param {{value: number | null | undefined, isClass: boolean, isShare: boolean}[]} results
   * @param {{isPicked: boolean, isCurrent: boolean}} state Tab visits only the current row.
   */
  show(index, results, { isPicked, isCurrent }) {
    const { points, classes } = this.#stage.session;
    const name = `point ${(this.index = index) + 1}`;
    const words = [inFull(points.x[index]), inFull(points.y[index]), classes[points.label[index]] ?? ""];
    this.#boxes.label(name);
    this.#boxes.entries.forEach((entry, column) => entry.show(words[column]));
    this.#showMarker(`[[${points.label[index]}.]]`);
    if (this.grip.textContent !== String(index + 1)) this.grip.textContent = String(index + 1);
    setAttribute(this.grip, "aria-label", `Row of ${name}`);
    setAttribute(this.grip, "aria-pressed", isPicked);
    setAttribute(this.#heldOut, "aria-label", `Hold out ${name}`);
    this.#heldOut.checked = Boolean(points.held_out[index]);
    setAttribute(this.element, "aria-rowindex", index + 2);
    setAttribute(this.element, "style", `--lc-row: ${index}`);
    for (const control of this.controls) setAttribute(control, "tabindex", isCurrent ? null : -1);
    this.#showResults(
      results.map(({ value, isClass, isShare }) =>
        value === undefined ? "" : value === null ? "–" : isClass ? `[[${value}.]]` : writtenResult(value, isShare),
      ),
    );
  }

  /** @param {number} column */
  #commit(column) {
    const { session } = this.#stage;
    const entry = this.#boxes.entries[column];
    if (column === 2)
      return session.edit({ kind: "relabel", ids: [this.id], class: entry.input.value }, entry.sending());
    const value = this.#boxes.number(column);
    const row = session.points.id.indexOf(this.id);
    if (value === null || row < 0) return;
    const place = [session.points.x[row], session.points.y[row]].with(column, value);
    session.edit({ kind: "move", id: this.id, place, typed: true }, entry.sending());
  }
}

export class NewRow {
  #boxes;
  #stage;

  /** @param {TableParts} table */
  constructor(table) {
    this.#stage = table.stage;
    this.#boxes = new Boxes(table, () => {});
    const adding = button({ label: "Add row", help: "Add this point (Enter)." }, () => this.#add());
    this.element = make("div", { role: "row" }, make("div", { role: "rowheader" }, "new"), ...this.#boxes.cells);
    this.element.append(make("div", { role: "cell", class: "lc-adding" }, adding));
    this.element.addEventListener("keydown", ({ key, target }) => key === "Enter" && target !== adding && this.#add());
  }

  show() {
    const { session, toolbox } = this.#stage;
    const { axes = [], classes = [] } = session.document ?? {};
    this.#boxes.label("a new point");
    [...axes, classes[toolbox.label]].forEach((hint, i) => {
      setAttribute(this.#boxes.entries[i].input, "placeholder", hint);
    });
  }

  /** The boxes are emptied at once, so that the next row can be typed. A refusal puts the text back. */
  #add() {
    const { session } = this.#stage;
    const { entries, cells } = this.#boxes;
    const blank = [0, 1].find((column) => !cells[column].hidden && !entries[column].input.value.trim());
    if (blank !== undefined) return entries[blank].input.focus();
    const place = [0, 1].map((column) => (cells[column].hidden ? 0 : this.#boxes.number(column)));
    if (place.includes(null)) return entries[place.indexOf(null)].input.focus();
    const typed = entries.map(({ input }) => input.value);
    const name = typed[2].trim() || entries[2].input.placeholder;
    // The id and the label let the row show before the engine has it. The engine goes by the class's name.
    const label = [...session.classes, name].indexOf(name);
    session.edit({ kind: "append", place, class: name, id: session.nextId, label }, (refusal) => {
      this.#boxes.table.reason.textContent = refusal;
      if (refusal && !entries.some(({ isTyped }) => isTyped)) entries.forEach((entry, i) => entry.retype(typed[i]));
    });
    for (const entry of entries) entry.revert();
    entries[0].input.focus();
  }
}
