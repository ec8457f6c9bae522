// The card that shows a step's arithmetic. It is plain text, rewritten in place: typesetting would cost frames.

import { listing } from "../blocks/text.js";
import { make, setAttribute } from "../browser/dom.js";
import { showing } from "../text/markup.js";
import { View } from "../view.js";
import { arithmetic } from "./arithmetic.js";
import { MOST_LISTED } from "./rows.js";
import { headline, keptWeights } from "./words.js";

/** @import { Stage } from "../stage.js" */
/** @import { RunState } from "./run.js" */
/** @import { Timeline } from "./timeline.js" */

// In characters.
const NARROWEST_COLUMN = 4;

/** @type {(stage: Stage, element: HTMLElement) => {element: HTMLElement, show: (markup: string) => void}} */
const shown = (stage, element) => ({ element, show: showing(stage, element) });

/**
 * @param {Stage} stage
 * @param {boolean} isHead
 */
function createRow(stage, isHead) {
  const element = make("tr");
  const cell = () => (isHead || !element.children.length ? make("th", { scope: isHead ? "col" : "row" }) : make("td"));
  const showCells = listing(element, () => shown(stage, cell()));
  /** @param {{cells: string[], role?: string}} row */
  const show = ({ cells, role }) => {
    setAttribute(element, "data-role", role);
    showCells(cells);
    // An empty corner is no heading.
    if (element.firstElementChild) setAttribute(element.firstElementChild, "role", cells[0] ? null : "cell");
  };
  return { element, show };
}

export class WorkedStep extends View {
  #headline = shown(this.stage, make("h2", { class: "lc-text lc-headline" }));
  #method = make("span", { class: "lc-method" });
  #classes = make("div", { class: "lc-choice", role: "group", "aria-label": "The class whose weights are calculated" });
  #lead = shown(this.stage, make("p", { class: "lc-text" }));
  #head = createRow(this.stage, true);
  #body = make("tbody");
  #table = make("table", {}, make("thead", {}, this.#head.element), this.#body);
  #numbers = make("div", { class: "lc-numbers", tabindex: 0, role: "group", "aria-label": "Its numbers" }, this.#table);
  #legend = shown(this.stage, make("p", { class: "lc-text lc-hint", "data-testid": "terms" }));
  #lines = make("div");
  #showRows = listing(this.#body, () => createRow(this.stage, false));
  #showLines = listing(this.#lines, () => shown(this.stage, make("p", { class: "lc-text" })));
  #showClasses = listing(this.#classes, () => this.#createClassButton());
  element = make(
    "section",
    { class: "lc-worked-step", "data-testid": "worked-step", "aria-label": "This step" },
    make("header", {}, this.#headline.element, this.#classes, this.#method),
    this.#lead.element,
    this.#numbers,
    this.#legend.element,
    this.#lines,
  );
  /** @type {number | null} The class that the visitor asked for. Until then it is that of each step's point. */
  #wanted = null;
  #showAgain = () => {};
  // The words and the columns grow to fit but do not shrink back, so that nothing shakes during playback.
  /** @type {number[]} */
  #widths = [];
  #layout = "";
  #cardWidth = 0;
  #words = [this.#lead.element, this.#legend.element, this.#lines];
  #watcher = new ResizeObserver(() => requestAnimationFrame(() => this.#measure()));

  /** @param {Stage} stage */
  constructor(stage) {
    super(stage);
    for (const part of [this.element, this.#table, ...this.#words]) this.#watcher.observe(part);
  }

  update() {
    this.stage.workedSteps.add(this);
  }

  /**
   * @param {Timeline} timeline
   * @param {RunState} state
   * @param {boolean} ended
   */
  show(timeline, state, ended) {
    const { run } = timeline;
    const { method, title, updates } = run.spec;
    const count = state.weights.length;
    if (this.#wanted !== null && this.#wanted >= count) this.#wanted = null;
    this.#showAgain = () => this.show(timeline, state, ended);
    const { lead, terms, rows, lines, lastColumn, worked } = arithmetic(run, state, this.#wanted);
    const names = [...terms.headings, ...(lastColumn ? [lastColumn] : [])];
    const numbers = rows.map(({ cells }) => cells);
    this.#fitTo(`${method} ${updates?.keeps} ${rows.length} ${lastColumn} ${run.spec.terms}`);
    this.#widths = names.map((name, j) =>
      Math.max(this.#widths[j] ?? NARROWEST_COLUMN, name.length, ...numbers.map((cells) => cells[j]?.length ?? 0)),
    );
    this.#headline.show(headline(timeline, state));
    if (this.#method.textContent !== title) this.#method.textContent = title;
    const choices = worked === undefined || count === 1 ? [] : run.classes;
    setAttribute(this.#classes, "hidden", choices.length ? null : "");
    this.#showClasses(choices.map((label, k) => ({ label, k, pressed: k === worked })));
    this.#lead.show(lead);
    setAttribute(this.element, "data-long", worked === undefined ? null : "");
    setAttribute(this.#table, "class", lastColumn ? "lc-scored" : null);
    const { length } = run.spec.terms;
    this.#head.show({ cells: [length > MOST_LISTED ? `${length} terms` : "term", ...names] });
    this.#legend.show(terms.legend);
    for (const [j, width] of this.#widths.entries()) {
      setAttribute(/** @type {HTMLElement} */ (this.#head.element.children[j + 1]), "style", `width: ${width + 1}ch`);
    }
    this.#showRows(
      rows.map(({ name, role }, i) => ({ role, cells: [name, ...names.map((_, j) => numbers[i][j] ?? "")] })),
    );
    const kept = ended && keptWeights(run);
    this.#showLines(updates?.keeps ? [...lines, kept ? `In green, what it keeps: ${kept}.` : "\u00a0"] : lines);
  }

  dispose() {
    this.stage.workedSteps.delete(this);
    this.#watcher.disconnect();
  }

  #createClassButton() {
    const title = "Show the calculation for this class's weights. Press it again to follow each point's own.";
    const { element, show: showChip } = shown(
      this.stage,
      make("button", { type: "button", class: "lc-button", title }),
    );
    /** @param {{label: number, k: number, pressed: boolean}} choice */
    const show = ({ label, k, pressed }) => {
      showChip(`[[${label}.]]`);
      setAttribute(element, "aria-pressed", pressed);
      element.onclick = () => {
        this.#wanted = this.#wanted === k ? null : k;
        this.#showAgain();
      };
    };
    return { element, show };
  }

  /** @param {string} layout Another kind of table starts afresh. */
  #fitTo(layout) {
    if (layout === this.#layout) return;
    this.#layout = layout;
    this.#widths = [];
    for (const { style } of this.#words) style.minHeight = "";
  }

  #measure() {
    const { offsetWidth } = this.element;
    for (const part of this.#words) {
      if (offsetWidth !== this.#cardWidth) part.style.minHeight = "";
      part.style.minHeight = getComputedStyle(part).height;
    }
    this.#cardWidth = offsetWidth;
    const { classList, scrollWidth, clientWidth, scrollHeight, clientHeight } = this.#numbers;
    classList.toggle("lc-overflowing", scrollWidth > clientWidth);
    classList.toggle("lc-too-tall", scrollHeight > clientHeight + 1);
  }
}
