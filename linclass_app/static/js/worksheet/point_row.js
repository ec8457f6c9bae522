// One row of the table of points, and the last row, in which a new point is typed.

import { listing } from "../blocks/text.js";
import { TextBox } from "../controls/text_box.js";
import { inFull, readNumber } from "../controls/typed.js";
import { rowAt } from "../connection/table.js";
import { button, make, setAttribute } from "../browser/dom.js";
import { showing } from "../text/markup.js";
import { writtenResult } from "./column_widths.js";

/** @import { Stage } from "../stage.js" */
/** @import { Points } from "../types.js" */
/** @import { FeatureColumns } from "./feature_columns.js" */

/**
 * What the rows of one table share.
 * @typedef {{stage: Stage, reason: HTMLElement, classList: string, columns: FeatureColumns}} TableParts
 */

/** @type {(...children: (Node | string)[]) => HTMLElement} */
const cell = (...children) => make("div", { role: "cell" }, ...children);

/** The boxes for a point's features and class. Those of another page of columns keep what was typed in them. */
class Boxes {
  /** @type {Map<number, {entry: TextBox, element: HTMLElement}>} By the scene's column. */
  #made = new Map();
  #commit;
  features = make("div", { class: "lc-feature-cells" });

  /**
   * @param {TableParts} table
   * @param {(column: number) => void} commit
   * @param {() => void} commitClass
   */
  constructor(table, commit, commitClass) {
    this.table = table;
    this.#commit = commit;
    this.classEntry = new TextBox(table.reason, commitClass);
    this.classEntry.input.setAttribute("list", table.classList);
    this.classCell = cell(this.classEntry.input);
  }

  get entries() {
    return [...Array.from(this.#made.values(), ({ entry }) => entry), this.classEntry];
  }

  /** @param {number} column */
  entry(column) {
    return this.#box(column).entry;
  }

  /** @param {number} column */
  #box(column) {
    let box = this.#made.get(column);
    if (!box) {
      const entry = new TextBox(this.table.reason, () => this.#commit(column));
      this.#made.set(column, (box = { entry, element: cell(entry.input) }));
    }
    return box;
  }

  /** @param {string} whose A box that stays is not moved, as that would take its focus. */
  show(whose) {
    const { columns } = this.table;
    const wanted = columns.shown.map((column) => this.#box(column).element);
    for (const element of [...this.features.children]) if (!wanted.some((each) => each === element)) element.remove();
    wanted.forEach(
      (element, i) => element.parentNode || this.features.insertBefore(element, this.features.children[i]),
    );
    for (const column of columns.shown)
      setAttribute(this.entry(column).input, "aria-label", `${columns.nameOf(column)} of ${whose}`);
    setAttribute(this.classEntry.input, "aria-label", `Class of ${whose}`);
  }

  /** @param {number} column Return its number, or else null, having said why. */
  number(column) {
    const read = readNumber(this.entry(column).input.value);
    this.entry(column).refuse("refusal" in read ? read.refusal : "");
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
    this.#boxes = new Boxes(
      table,
      (column) => this.#commit(column),
      () => this.#commitClass(),
    );
    this.#boxes.classCell.prepend(this.#marker);
    this.#showMarker = showing(stage, this.#marker);
    this.#showResults = listing(this.#results, () => {
      const element = cell();
      return { element, show: showing(stage, element) };
    });
    this.#heldOut.onchange = () => stage.session.edit({ kind: "hold_out", ids: [id], value: this.#heldOut.checked });
    const head = make("div", { role: "rowheader" }, this.grip);
    this.element = make(
      "div",
      { role: "row" },
      head,
      this.#boxes.features,
      this.#boxes.classCell,
      cell(this.#heldOut),
      this.#results,
    );
  }

  /** @returns {HTMLElement[]} */
  get controls() {
    return [this.grip, ...this.element.querySelectorAll("input")];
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
    const { columns } = this.#boxes.table;
    const values = columns.valuesAt(index);
    this.#boxes.show(name);
    for (const column of columns.shown) this.#boxes.entry(column).show(inFull(values[column]));
    this.#boxes.classEntry.show(classes[points.label[index]] ?? "");
    this.#showMarker(`[[${points.label[index]}.]]`);
    if (this.grip.textContent !== String(index + 1)) this.grip.textContent = String(index + 1);
    setAttribute(this.grip, "aria-label", `Row of ${name}`);
    setAttribute(this.grip, "aria-pressed", isPicked);
    setAttribute(this.#heldOut, "aria-label", `Use ${name} for testing`);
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
    const value = this.#boxes.number(column);
    const row = session.points.id.indexOf(this.id);
    if (value === null || row < 0) return;
    const values = this.#boxes.table.columns.valuesAt(row);
    const place = (session.points.features ?? [0, 1]).map((each) => (each === column ? value : values[each]));
    session.edit({ kind: "move", id: this.id, place, typed: true }, this.#boxes.entry(column).sending());
  }

  #commitClass() {
    const entry = this.#boxes.classEntry;
    this.#stage.session.edit({ kind: "relabel", ids: [this.id], class: entry.input.value }, entry.sending());
  }
}

/**
 * A row of all columns, in which those that are not features have their means.
 * @param {Points} points
 * @param {number[]} X
 */
function wholeRow(points, X) {
  if (!points.values) return [X[0], X[1] ?? 0];
  const table = /** @type {Required<Points>} */ (points);
  return rowAt(
    table,
    { kind: "add" },
    X,
    table.features.length === table.width ? Array(table.width).fill(0) : undefined,
  );
}

export class NewRow {
  #boxes;
  #stage;

  /** @param {TableParts} table */
  constructor(table) {
    this.#stage = table.stage;
    this.#boxes = new Boxes(
      table,
      () => {},
      () => {},
    );
    const adding = button({ label: "Add row", help: "Add this point (Enter)." }, () => this.#add());
    this.element = make("div", { role: "row" }, make("div", { role: "rowheader" }, "new"));
    this.element.append(
      this.#boxes.features,
      this.#boxes.classCell,
      make("div", { role: "cell", class: "lc-adding" }, adding),
    );
    this.element.addEventListener("keydown", ({ key, target }) => key === "Enter" && target !== adding && this.#add());
  }

  show() {
    const { session, toolbox } = this.#stage;
    const { columns } = this.#boxes.table;
    this.#boxes.show("a new point");
    for (const column of columns.shown)
      setAttribute(this.#boxes.entry(column).input, "placeholder", columns.nameOf(column));
    setAttribute(this.#boxes.classEntry.input, "placeholder", session.document?.classes[toolbox.label]);
  }

  /** @param {number} column */
  #goTo(column) {
    this.#boxes.table.columns.turnTo(column);
    this.#boxes.entry(column).input.focus();
  }

  /** The boxes are emptied at once, so that the next row can be typed. A refusal puts the text back. */
  #add() {
    const { session } = this.#stage;
    const boxes = this.#boxes;
    const features = boxes.table.columns.all;
    const blank = features.find((column) => !boxes.entry(column).input.value.trim());
    if (blank !== undefined) return this.#goTo(blank);
    const X = features.map((column) => boxes.number(column) ?? NaN);
    if (X.includes(NaN)) return this.#goTo(features[X.findIndex(Number.isNaN)]);
    const place = wholeRow(session.points, X);
    const { entries, classEntry } = boxes;
    const typed = entries.map(({ input }) => input.value);
    const name = classEntry.input.value.trim() || classEntry.input.placeholder;
    // The id and the label let the row show before the engine has it. The engine goes by the class's name.
    const label = [...session.classes, name].indexOf(name);
    session.edit({ kind: "append", place, class: name, id: session.nextId, label }, (refusal) => {
      this.#boxes.table.reason.textContent = refusal;
      if (refusal && !entries.some(({ isTyped }) => isTyped)) entries.forEach((entry, i) => entry.retype(typed[i]));
    });
    for (const entry of entries) entry.revert();
    this.#goTo(features[0]);
  }
}
