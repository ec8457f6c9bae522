// The card that shows a step's arithmetic. It is plain text, rewritten in place: typesetting would cost frames.

import { listing } from "../blocks/text.js";
import { make, setAttribute } from "../dom.js";
import { figure, showing } from "../markup.js";
import { arithmetic } from "./arithmetic.js";
import { headline, keptWeights } from "./words.js";

/** @import { Moment } from "./run.js" */
/** @import { Timeline } from "./timeline.js" */

/** @type {Set<WorkedStep>} Those now on the stage. */
export const workedSteps = new Set();

/** @type {(element: HTMLElement) => {element: HTMLElement, show: (markup: string) => void}} */
const shown = (element) => ({ element, show: showing(element) });

/** @param {boolean} isHead */
function createRow(isHead) {
  const element = make("tr");
  const cell = () => (isHead || !element.children.length ? make("th", { scope: isHead ? "col" : "row" }) : make("td"));
  const showCells = listing(element, () => shown(cell()));
  /** @param {{cells: string[], role?: string}} row */
  const show = ({ cells, role }) => {
    setAttribute(element, "data-role", role);
    showCells(cells);
  };
  return { element, show };
}

export class WorkedStep {
  #headline = shown(make("h2", { class: "lc-text lc-headline" }));
  #lead = shown(make("p", { class: "lc-text" }));
  #head = createRow(true);
  #body = make("tbody");
  #table = make("table", {}, make("thead", {}, this.#head.element), this.#body);
  #lines = make("div");
  #showRows = listing(this.#body, () => createRow(false));
  #showLines = listing(this.#lines, () => shown(make("p", { class: "lc-text" })));
  element = make(
    "section",
    { class: "lc-worked-step", "data-testid": "worked-step", "aria-label": "This step" },
    this.#headline.element,
    this.#lead.element,
    make("div", { class: "lc-numbers", tabindex: 0, role: "group", "aria-label": "Its numbers" }, this.#table),
    this.#lines,
  );

  update() {
    workedSteps.add(this);
  }

  /**
   * @param {Timeline} timeline
   * @param {Moment} moment
   * @param {boolean} ended
   */
  show(timeline, moment, ended) {
    const { run } = timeline;
    const { lead, rows, lines, digits } = arithmetic(run, moment);
    /** @type {string[]} */
    const terms = run.spec.terms;
    const scored = Boolean(run.spec.updates) && moment.weights.length > 1;
    const kept = ended && keptWeights(run);
    /** @param {number | undefined} value */
    const written = (value) => (value === undefined ? "" : figure(value, digits));
    this.#headline.show(headline(timeline, moment));
    this.#lead.show(lead);
    setAttribute(this.#table, "style", `--lc-terms: ${terms.length + Number(scored)}; --lc-digits: ${digits}`);
    setAttribute(this.#table, "class", scored ? "lc-scored" : null);
    this.#head.show({
      cells: [terms.length > 3 ? `${terms.length} terms →` : "term", ...terms, ...(scored ? ["wᵀφ"] : [])],
    });
    this.#showRows(
      rows.map(({ name, values, score, role }) => {
        return {
          role,
          cells: [name, ...terms.map((_, j) => written(values?.[j])), ...(scored ? [written(score)] : [])],
        };
      }),
    );
    const keeps = run.spec.updates && run.spec.updates.variant !== "classic";
    const footnote = kept ? `In green, what it keeps: ${kept}.` : "\u00a0";
    this.#showLines(keeps ? [...lines, footnote] : lines);
  }

  dispose() {
    workedSteps.delete(this);
  }
}
