// What a board shows of each point. It reads only what is drawn, so it cannot tell what a question hides.

import { labelAt } from "../plot/fields.js";
import { predict } from "../plot/scores.js";
import { figure, probability } from "../text/number_format.js";
import { axisNames, bracketed, className, hasOneFeature } from "./words.js";

/** @import { Plot } from "../plot/plot.js" */
/** @import { Place, Spec } from "../types.js" */

// The meanings of marks, as in linclass_app/stage/marks.py.
export const [PICKED, SUPPORT_VECTOR] = ["picked", "support vector"];
const DIGITS = 6;
// A mark lies on a point if they are this near, in pixels.
const SAME_PLACE = 1e-3;

/** @type {(spec: Spec) => boolean} Contours are a background too, but give no prediction. */
export const hasRegions = ({ field }) => Boolean(field) && field.kind !== "levels";

/**
 * What the regions say at a place, and the number that the pointer would show there.
 * @param {Plot} plot
 * @param {Place} place
 * @returns {{label?: number, measure?: string, value?: string, score?: number}}
 */
export function regionAt({ spec, stage }, place) {
  const { field, logged = [] } = spec;
  if (!hasRegions(spec) || logged.some((/** @type {number} */ axis) => place[axis] <= 0)) return {};
  if (field.kind !== "weights") return { label: labelAt(field, place) };
  const { label, score, probability: p, probabilityOf } = predict(field, ...place);
  if (field.isPartial) return { label };
  if (p === null) return { label, score, measure: "score", value: figure(score) };
  const whose = field.classes.length === 2 ? ` of ${className(stage, probabilityOf)}` : "";
  return { label, score, measure: `probability${whose}`, value: probability(p) };
}

/** @type {(plot: Plot) => number | null} Null where the board does not ring its mistakes. */
export function mistakeCount({ spec: { wrong, lit, editable } }) {
  // A dimmed point has no ring, so the rings that are left would be no count of the mistakes.
  return editable && wrong && !lit ? wrong.length : null;
}

/** Of a board as it is now. Make another after any change. */
export class PointFacts {
  #plot;
  #wrong;
  #lit;
  /** @type {Map<string, (row: number) => boolean>} By a mark's meaning, whether it lies on a point. */
  #marked = new Map();

  /** @param {Plot} plot */
  constructor(plot) {
    const { wrong, lit, marks } = plot.spec;
    this.#plot = plot;
    this.points = plot.points;
    this.#wrong = wrong ? new Set(wrong) : null;
    this.#lit = lit ? new Set(lit) : null;
    for (const mark of marks)
      if (mark.meaning && mark.type === "dots") this.#marked.set(mark.meaning, this.#test(mark));
  }

  /** The headings of `place`. */
  get axes() {
    const { spec, stage } = this.#plot;
    if (spec.view?.angles) return spec.view.features.map((/** @type {number} */ j) => stage.session.document?.axes[j]);
    return axisNames(this.#plot).slice(0, hasOneFeature(this.#plot) ? 1 : 2);
  }

  /** @type {(row: number) => string[]} Its coordinates on the board, or in the box of a 3-D view. */
  place(row) {
    const { x, y, values } = this.points;
    const { view } = this.#plot.spec;
    let parts = hasOneFeature(this.#plot) ? [x[row]] : [x[row], y[row]];
    if (view?.angles && values) parts = view.features.map((/** @type {number} */ j) => values[row][j]);
    return parts.map((value) => figure(value, view ? 3 : DIGITS));
  }

  /** @type {(row: number) => string} */
  trueClass(row) {
    return className(this.#plot.stage, this.points.label[row]);
  }

  /** @type {(row: number) => boolean} */
  isWrong(row) {
    return this.#showsRing(row) && Boolean(this.#wrong?.has(this.points.id[row]));
  }

  /** @type {(row: number, meaning: string) => boolean} */
  is(row, meaning) {
    return Boolean(this.#marked.get(meaning)?.(row));
  }

  /** @type {(row: number) => ReturnType<typeof regionAt>} With many features, a region need not be true of a point. */
  region(row) {
    return this.#plot.spec.view ? {} : regionAt(this.#plot, [this.points.x[row], this.points.y[row]]);
  }

  /** @type {(row: number) => string} Empty where the board shows none. */
  prediction(row) {
    const { spec, sent, stage } = this.#plot;
    const [own, { label }] = [this.points.label[row], this.region(row)];
    const region = label === undefined ? "" : className(stage, label);
    // A grid of predictions is coarser than the rings.
    if (!this.#showsRing(row) || (region && spec.field.kind === "weights")) return region;
    if (!this.isWrong(row)) return className(stage, own);
    if (stage.session.document?.classes.length === 2) return className(stage, 1 - own);
    // A replay has rings of its own.
    if (spec.mistakenFor && spec.wrong === sent.wrong)
      return className(stage, spec.mistakenFor[spec.wrong.indexOf(this.points.id[row])]);
    return region && label !== own ? region : "another class";
  }

  /** @type {(row: number) => string[]} What its ring, its marker and the marks on it say. */
  notes(row) {
    const { spec, stage } = this.#plot;
    const id = this.points.id[row];
    const isOwn = spec.mine && id <= spec.mine[0] && id >= spec.mine[1];
    const notes = [
      this.isWrong(row) && "wrong",
      this.points.held_out[row] && !spec.solid && "test set",
      this.#lit && !this.#lit.has(id) && "dimmed",
      isOwn && "yours",
      id === spec.view?.example && "the chosen example",
      !spec.mine && stage.selection.rowsIn(this.points).includes(row) && "selected",
    ];
    return [...notes.filter(Boolean), ...[...this.#marked.keys()].filter((meaning) => this.is(row, meaning))];
  }

  /** @type {(row: number) => string} "Point 3 at (1, 2): class A, prediction B, wrong, score 0.4." */
  sentence(row) {
    const [prediction, { measure, value }] = [this.prediction(row), this.region(row)];
    const parts = [
      `class ${this.trueClass(row)}`,
      prediction && `prediction ${prediction}`,
      ...this.notes(row),
      measure && `${measure} ${value}`,
    ];
    return `Point ${row + 1} at ${bracketed(this.place(row))}: ${parts.filter(Boolean).join(", ")}.`;
  }

  /** @param {number} row Whether it would have a ring if it were wrong. */
  #showsRing(row) {
    return this.#wrong !== null && (!this.#lit || this.#lit.has(this.points.id[row]));
  }

  /** @type {(mark: Spec) => (row: number) => boolean} */
  #test({ ids, places }) {
    const { x, y, id } = this.points;
    if (ids) {
      const marked = new Set(ids);
      return (row) => marked.has(id[row]);
    }
    const [across, up] = this.#plot.projection.units.map((unit) => SAME_PLACE * unit);
    return (row) =>
      places.some((/** @type {Place} */ [a, b]) => Math.abs(a - x[row]) < across && Math.abs(b - y[row]) < up);
  }
}
