// A table that is shown a page at a time. Cells are rewritten in place, so that a reader keeps their position.

import { listing } from "../blocks/text.js";
import { button, make, setAttribute, setDisabled, write } from "../browser/dom.js";

/** @import { Outcome } from "../types.js" */
/** @typedef {string | {label: string, isTicked: boolean, toggle: (outcome: Outcome) => void}} Cell */
/** @typedef {{caption: string, head: string[], length: number, row: (index: number) => Cell[]}} Table */

const PAGE_ROWS = 100;

/** @type {(scope: string | null, outcome: Outcome) => {element: HTMLElement, show: (cell: Cell) => void}} */
function createCell(scope, outcome) {
  const element = scope ? make("th", { scope }) : make("td");
  /** @param {Cell} cell */
  function show(cell) {
    if (typeof cell === "string") return write(element, cell);
    const box = element.querySelector("input") ?? make("input", { type: "checkbox" });
    if (!box.parentElement) element.replaceChildren(box);
    setAttribute(box, "aria-label", cell.label);
    box.checked = cell.isTicked;
    box.onchange = () => cell.toggle(outcome);
  }
  return { element, show };
}

/** @type {(isHead: boolean, outcome: Outcome) => {element: HTMLElement, show: (cells: Cell[]) => void}} */
function createRow(isHead, outcome) {
  const element = make("tr");
  const ofBody = () => (element.children.length ? null : "row");
  return { element, show: listing(element, () => createCell(isHead ? "col" : ofBody(), outcome)) };
}

/**
 * @param {Outcome} outcome Hears how each tick went.
 * @returns {{element: HTMLElement, show: (table: Table) => void}}
 */
export function pagedTable(outcome) {
  const [caption, head, body] = [make("caption"), createRow(true, outcome), make("tbody")];
  const showRows = listing(body, () => createRow(false, outcome));
  const position = make("span", { role: "status" });
  const earlier = button({ label: "Earlier rows", icon: "chevron_left" }, () => turn(-1));
  const later = button({ label: "Later rows", icon: "chevron_right" }, () => turn(1));
  const pager = make("div", { class: "lc-row lc-inline" }, earlier, later, position);
  const table = make("table", {}, caption, make("thead", {}, head.element), body);
  // It may scroll sideways, so the keyboard must be able to reach it.
  const element = make("div", {}, make("div", { class: "lc-table", tabindex: 0 }, table), pager);
  let first = 0;
  /** @type {Table} */
  let shown;

  /** @param {number} pages */
  function turn(pages) {
    first += pages * PAGE_ROWS;
    show(shown);
  }

  /** @param {Table} given */
  function show(given) {
    shown = given;
    if (first >= given.length) first = 0;
    const end = Math.min(given.length, first + PAGE_ROWS);
    element.hidden = !given.length;
    pager.hidden = given.length <= PAGE_ROWS;
    setDisabled(earlier, first === 0);
    setDisabled(later, end === given.length);
    write(position, `Rows ${first + 1} to ${end} of ${given.length}`);
    write(caption, given.caption);
    head.show(given.head);
    showRows(Array.from({ length: end - first }, (_, i) => given.row(first + i)));
  }
  return { element, show };
}
