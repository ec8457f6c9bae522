// The dialog that gives any plot in words: its summary, its tables, and boxes for what a gesture can do on it.

import { listing } from "../blocks/text.js";
import { button, make, whenChanged, write } from "../browser/dom.js";
import { showDialog, warningLine } from "../overlays/dialog.js";
import { pagedTable } from "./paged_table.js";
import { formElement } from "./typed_edits.js";

/** @import { Stage } from "../stage.js" */
/**
 * What the dialog shows of a plot now.
 * @typedef {{summary: string, tables: import("./paged_table.js").Table[], forms: import("./typed_edits.js").Form[]}} Reading
 */

/** @type {(plot: {stage: Stage, element: HTMLElement}, read: () => Reading) => void} */
export function showTables(plot, read) {
  const { stage } = plot;
  const { session } = stage;
  const [summary, forms, tables] = [make("p", { class: "lc-text" }), make("div"), make("div", { class: "lc-column" })];
  const [refusal, news] = [warningLine(), make("div", { class: "lc-text lc-good", "aria-live": "polite" })];
  /** @param {string} reason */
  function outcome(reason) {
    refusal.show(reason);
    news.replaceChildren();
  }
  const showEach = listing(tables, () => pagedTable(outcome));
  // Boxes that stay keep what has been typed in them.
  const showForms = whenChanged((/** @type {Reading["forms"]} */ all) =>
    forms.replaceChildren(...all.map((form) => formElement(stage, form, outcome))),
  );
  const foot = make("div", { class: "lc-outcome" }, refusal.element, news);
  const dialog = showDialog(stage, "The plot as a table", summary, forms, tables, foot);
  dialog.classList.add("lc-plot-tables");

  function refresh() {
    if (!plot.element.isConnected) return dialog.close();
    const reading = read();
    write(summary, reading.summary);
    showForms(reading.forms);
    showEach(reading.tables);
  }
  const life = new AbortController();
  dialog.addEventListener("close", () => life.abort());
  // A replay lays its step over the board just after the picture. An older picture would undo a tick.
  session.on("picture", () => setTimeout(() => session.isBehind || refresh()), life.signal);
  refresh();
}

/** @param {() => void} press It is seen only while it has the focus. */
export function tableButton(press) {
  const element = button({ label: "Read as a table", icon: "table" }, press);
  element.classList.add("lc-on-focus");
  return element;
}
