// The table of points. Only the rows in view exist, so 5,000 cost no more than twenty.

import { listing } from "../blocks/text.js";
import { reasonBox } from "../controls/text_box.js";
import { button, make, setAttribute, setDisabled } from "../browser/dom.js";
import { View } from "../view.js";
import { ColumnWidths } from "./column_widths.js";
import { copyButtons } from "./copying.js";
import { FeatureColumns } from "./feature_columns.js";
import { HeadRow } from "./head_row.js";
import { NewRow, PointRow } from "./point_row.js";

/** @import { Stage } from "../stage.js" */
/** @import { Spec } from "../types.js" */
/** @import { Copy } from "./copying.js" */

const SPARE_ROWS = 3;
// The engine sends results for 200 rows. Asking from a round number before the view spares most scrolling a request.
const ASKED_IN = 50;
/** @type {Record<string, number>} */
const STEPS = { ArrowUp: -1, ArrowDown: 1 };

export class PointTable extends View {
  #widths = new ColumnWidths();
  /** @type {Spec} */
  #spec = { ids: [], columns: [] };
  /** @type {Map<number, PointRow>} By the point's id. */
  #rows = new Map();
  /** The id of the row that has the keyboard, and of the one from which a range is picked. */
  #current = NaN;
  #anchor = NaN;
  #count = Infinity;
  #frame = 0;
  /** How many copies wait for the results of every row. */
  #waitingCopies = 0;
  #life = new AbortController();
  #classes = make("datalist", { id: `lc-${Math.random().toString(36).slice(2)}` });
  #columns = new FeatureColumns(this.stage.session, () => this.#draw());
  #sheet = { stage: this.stage, reason: reasonBox(), classList: this.#classes.id, columns: this.#columns };
  #head = new HeadRow((column) => this.#removeColumn(column));
  #body = make("div", { role: "rowgroup" });
  #newRow = new NewRow(this.#sheet);
  #table = make("div", { role: "table", "aria-label": "Points" }, this.#head.element, this.#body, this.#newRow.element);
  #commands = [
    this.#command("Move up", "arrow_upward", "Train on the picked rows earlier (Alt+↑).", () => this.#shift(-1)),
    this.#command("Move down", "arrow_downward", "Train on the picked rows later (Alt+↓).", () => this.#shift(1)),
    this.#command("Delete rows", "delete", "Delete the picked rows. Shift picks several.", () => this.#delete()),
  ];
  #copying = copyButtons(this.stage, "the points", () => this.#copy());
  #addColumn = button({ label: "Add column", icon: "add", help: "Add a feature, which is 0 in every row." }, () => {
    this.stage.session.edit({ kind: "act", name: "data.add_column", value: null }, (refusal) => {
      this.#sheet.reason.textContent = refusal;
      // The scene arrives before this outcome does.
      if (!refusal) this.#columns.turnTo(this.#columns.all.at(-1) ?? 0);
    });
  });
  #bar = make(
    "div",
    { class: "lc-table-bar" },
    make("div", { class: "lc-choice" }, ...this.#commands),
    this.#addColumn,
    this.#columns.element,
    this.#copying,
  );
  element = make("div", { class: "lc-points" }, this.#table, this.#sheet.reason, this.#bar, this.#classes);
  #resizing = new ResizeObserver(() => this.#drawSoon());

  /** @param {Stage} stage */
  constructor(stage) {
    super(stage);
    const { signal } = this.#life;
    stage.selection.isOn = true;
    stage.selection.on("change", (onBoard) => this.#picked(onBoard), signal);
    stage.session.on("points", () => this.#drawSoon(), signal);
    stage.session.on("state", () => this.#drawSoon(), signal);
    stage.toolbox.addEventListener("change", () => this.#newRow.show(), { signal });
    this.#resizing.observe(this.#table);
    this.#table.onscroll = () => this.#drawSoon();
    this.#table.onpaste = (event) => this.#paste(event);
    this.#body.ondragover = (event) => event.preventDefault();
  }

  /** @param {Spec} spec */
  update(spec) {
    this.#spec = spec;
    this.#draw();
  }

  dispose() {
    this.#life.abort();
    this.#resizing.disconnect();
    cancelAnimationFrame(this.#frame);
    this.stage.session.windows.delete(this.#spec.name);
    this.stage.selection.isOn = false;
    this.stage.selection.pick([]);
  }

  /** @type {(label: string, icon: string, help: string, press: () => void) => HTMLElement} */
  #command(label, icon, help, press) {
    return button({ label, icon, help, iconOnly: true }, press);
  }

  get #ids() {
    return this.stage.session.points.id;
  }

  get #rowHeight() {
    return this.#head.element.getBoundingClientRect().height || 25;
  }

  /** @param {number[]} features */
  #headings(features) {
    const canRemove = this.#columns.all.length > 2;
    return [
      ...features.map((column) => ({ name: this.#columns.nameOf(column), removable: canRemove ? column : undefined })),
      { name: "class" },
      { name: "test set", copiedAs: "held out", help: "Use this point for testing, and not for training." },
    ];
  }

  /** @param {number} column Until the engine has removed one, the numbers of the others are out of date. */
  #removeColumn(column) {
    const { session } = this.stage;
    const name = "data.remove_column";
    if (!session.isPending(name)) session.edit({ kind: "act", name, value: column });
  }

  #showClasses = listing(this.#classes, () => {
    const element = make("option");
    return { element, show: (/** @type {string} */ name) => setAttribute(element, "value", name) };
  });

  #drawSoon() {
    this.#frame ||= requestAnimationFrame(() => this.#draw());
  }

  #draw() {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    const { session, selection } = this.stage;
    const { columns } = this.#spec;
    const ids = this.#ids;
    this.#columns.update();
    const headings = this.#headings(this.#columns.shown);
    this.#head.show([{ name: "#", help: "The order of training." }, ...headings, ...columns]);
    this.#showClasses(session.document?.classes ?? []);
    const sizes = `--lc-rows: ${ids.length}; --lc-axes: ${headings.length - 2}; --lc-results: ${columns.length}`;
    setAttribute(this.#table, "style", `${sizes}; ${this.#columns.style}; ${this.#widths.styleFor(columns)}`);
    setAttribute(this.#table, "aria-rowcount", ids.length + 2);
    if (ids.length > this.#count) this.#scrollTo(ids.length - 1);
    this.#count = ids.length;
    this.#newRow.show();
    const picked = selection.rowsIn(session.points);
    const isIdle = [picked[0] === 0, picked[0] + picked.length === ids.length, false];
    this.#commands.forEach((command, i) => setDisabled(command, !picked.length || isIdle[i]));
    this.#copying.hidden = !ids.length;

    const first = Math.max(0, Math.floor(this.#table.scrollTop / this.#rowHeight) - SPARE_ROWS);
    this.#drawRows(first, first + Math.ceil(this.#table.clientHeight / this.#rowHeight) + 2 * SPARE_ROWS);
    const asked = Math.max(0, Math.floor(first / ASKED_IN - 1) * ASKED_IN);
    const [start, end] = this.#waitingCopies ? [0, Math.max(1, ids.length)] : [asked, asked + 1];
    const [oldStart, oldEnd] = session.windows.get(this.#spec.name) ?? [0, 1];
    if (start === oldStart && end === oldEnd) return;
    session.windows.set(this.#spec.name, [start, end, 0, 1]);
    session.refresh();
  }

  /** @type {(first: number, end: number) => void} */
  #drawRows(first, end) {
    const ids = this.#ids;
    const shown = new Map(ids.slice(first, end).map((id, i) => [id, first + i]));
    for (const [id, row] of this.#rows) {
      const isInUse = row.isTyped || row.element.contains(document.activeElement);
      if (isInUse && ids.includes(id)) shown.set(id, ids.indexOf(id));
      if (shown.has(id)) continue;
      this.#rows.delete(id);
      row.element.remove();
    }
    const current = shown.has(this.#current) ? this.#current : ids[Math.min(first && first + SPARE_ROWS, end)];
    for (const [id, index] of shown) {
      const state = { isPicked: this.stage.selection.ids.has(id), isCurrent: id === current };
      (this.#rows.get(id) ?? this.#createRow(id)).show(index, this.#resultsOf(id), state);
    }
    this.#putInOrder();
  }

  /** Tab and screen readers follow the document's order. The row with the focus stays, as moving it would blur it. */
  #putInOrder() {
    const rows = [...this.#rows.values()].sort((one, other) => one.index - other.index).map((row) => row.element);
    if (rows.every((row, i) => row === this.#body.children[i])) return;
    const kept = rows.findIndex((row) => row.contains(document.activeElement));
    this.#body.prepend(...rows.slice(0, Math.max(0, kept)));
    this.#body.append(...rows.slice(kept + 1));
  }

  /** @param {number} id */
  #resultsOf(id) {
    const at = this.#spec.ids.indexOf(id);
    return /** @type {Spec[]} */ (this.#spec.columns).map(({ values, isClass, isShare }) => ({
      value: values[at],
      isClass,
      isShare,
    }));
  }

  /** @param {number} id */
  #createRow(id) {
    const row = new PointRow(this.#sheet, id);
    const { selection } = this.stage;
    this.#rows.set(id, row);
    this.#body.append(row.element);
    row.element.addEventListener("focusin", ({ target }) => {
      this.#current = id;
      if (target !== row.grip) this.#pick(id, false);
    });
    row.element.onkeydown = (event) => this.#pressed(row, event);
    row.grip.onclick = ({ shiftKey }) => this.#pick(id, shiftKey);
    row.grip.ondragstart = () => selection.ids.has(id) || this.#pick(id, false);
    row.element.ondrop = (event) => {
      event.preventDefault();
      if (selection.ids.size) this.#moveTo(row.index);
    };
    return row;
  }

  /** @type {(id: number, isRange: boolean) => void} */
  #pick(id, isRange) {
    if (!isRange || !this.#ids.includes(this.#anchor)) this.#anchor = id;
    const ends = [this.#anchor, id].map((each) => this.#ids.indexOf(each));
    this.stage.selection.pick(this.#ids.slice(Math.min(...ends), Math.max(...ends) + 1));
  }

  /** @param {boolean} onBoard */
  #picked(onBoard) {
    const [id] = this.stage.selection.ids;
    if (onBoard && id !== undefined) this.#scrollTo(this.#ids.indexOf((this.#current = this.#anchor = id)));
    this.#drawSoon();
  }

  /** @param {number} index The head and the new row each cover one row of the view. */
  #scrollTo(index) {
    const height = this.#rowHeight;
    const lowest = (index + 3) * height - this.#table.clientHeight + 1;
    this.#table.scrollTop = Math.min(index * height, Math.max(this.#table.scrollTop, lowest));
  }

  /** @type {(row: PointRow, event: KeyboardEvent) => void} */
  #pressed(row, event) {
    const { key, target, altKey, shiftKey } = event;
    const column = row.controls.indexOf(/** @type {HTMLElement} */ (target));
    const isGrip = target === row.grip;
    const step = STEPS[key] ?? (key === "Enter" && !isGrip && !row.element.querySelector("[aria-invalid]") ? 1 : 0);
    if (isGrip && (altKey || key === "Delete") && !this.stage.selection.ids.has(row.id)) this.#pick(row.id, false);
    if (step && altKey) this.#shift(step);
    else if (step) this.#goTo(row.index + step, column, isGrip && shiftKey);
    else if (isGrip && key === "Delete") this.#delete(true);
    else return;
    event.preventDefault();
  }

  /** @type {(index: number, column: number, isRange: boolean) => void} */
  #goTo(index, column, isRange) {
    const id = this.#ids[index];
    if (id === undefined) return index < 0 ? undefined : this.#newRow.element.querySelector("input")?.focus();
    this.#scrollTo(index);
    this.#draw();
    this.#rows.get(id)?.controls[column].focus({ preventScroll: true });
    this.#pick(id, isRange);
  }

  /** @param {number} step */
  #shift(step) {
    const [first] = this.stage.selection.rowsIn(this.stage.session.points);
    if (first !== undefined) this.#moveTo(Math.max(0, first + step));
  }

  /** @param {number} row */
  #moveTo(row) {
    this.stage.session.edit({ kind: "reorder", ids: [...this.stage.selection.ids], row });
    this.#scrollTo(row);
  }

  /** @param {boolean} hasKeyboard */
  #delete(hasKeyboard = false) {
    const { session, selection } = this.stage;
    const [first] = selection.rowsIn(session.points);
    session.edit({ kind: "erase", ids: [...selection.ids], typed: true });
    selection.pick([]);
    if (hasKeyboard) this.#goTo(Math.max(0, Math.min(first, this.#ids.length - 1)), 0, false);
  }

  /** @param {ClipboardEvent} event One value goes into its box. Anything with several is rows of points. */
  #paste(event) {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    if (!/[\t\n;]|[\s,].*[\s,]/.test(text.trim())) return;
    event.preventDefault();
    const { reason } = this.#sheet;
    this.stage.session.edit({ kind: "paste", text: text.slice(0, this.#spec.longestPaste + 1) }, (refusal) => {
      reason.textContent = refusal;
    });
  }

  get #hasAllResults() {
    return !this.#spec.columns.length || this.#spec.ids.length === this.#ids.length;
  }

  /** @returns {Copy | Promise<Copy>} A long table must first ask for the results of the rows that are not in view. */
  #copy() {
    if (this.#hasAllResults) return { cells: this.#cells(this.#spec.columns) };
    return this.#fetchedCopy();
  }

  /** @returns {Promise<Copy>} */
  async #fetchedCopy() {
    const { session, contact } = this.stage;
    const canArrive = () => session.isConnected && !contact.trouble && !this.#life.signal.aborted;
    this.#waitingCopies++;
    this.#draw();
    while (!this.#hasAllResults && canArrive()) await new Promise(requestAnimationFrame);
    this.#waitingCopies--;
    if (!this.#life.signal.aborted) this.#drawSoon();
    if (this.#hasAllResults) return { cells: this.#cells(this.#spec.columns) };
    return { cells: this.#cells([]), warning: "Only the points were copied, since their results did not arrive." };
  }

  /** @param {Spec[]} columns Those of the results, or none. */
  #cells(columns) {
    const { points, document } = this.stage.session;
    const names = document?.classes ?? [];
    const features = this.#columns.all;
    const rows = points.id.map((id, i) => [
      ...features.map((column) => this.#columns.valuesAt(i)[column]),
      names[points.label[i]],
      points.held_out[i] ? "yes" : "no",
      ...this.#resultsOf(id)
        .slice(0, columns.length)
        .map(({ value, isClass }) => (isClass ? names[value] : value) ?? ""),
    ]);
    /** @type {Spec[]} */
    const headings = [...this.#headings(features), ...columns];
    return [headings.map(({ name, copiedAs }) => copiedAs ?? name), ...rows];
  }
}
