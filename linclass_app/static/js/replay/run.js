// A trace from linclass_app/panels/replay.py, with the points it was fitted to. Nothing here learns: it looks steps up.
//
// Weights and φ begin at `firstWeight`, so where there is no bias they have no place for one.
//
// Its method says how to work through a step, with one of these or neither:
// - `updates`, for a rule that corrects mistakes: the `points` that caused them, their `rivals`, the `visits` before each
//   and in total, and in words what it `keeps`, if not its last weights. Any `order` of the visits either `repeats` or
//   is all that is known. A score within `rounding` of 0 is 0, and a mistake unless a `cut` gives it to one class. An
//   update is a `multiple` of η t φ.
// - `descent`, for w ← w − size × direction: a point's `activation` and `slope`, the penalty `l2`, the `order` if a
//   step takes one point, and the `direction`: the "gradient", `averaged` or not, times any `preconditioner`; "newton";
//   or "given", with the `gradients` and any `matrices` that the solver used. The size is the run's `rate`, unless each
//   step has its own among `sizes`. `firstStep`, `lastStep` or `unsized` explains a step that has none.
//   A penalty `l1` comes with the `subgradients` of |w| that the steps took. A P that is too large to print is
//   not sent, though the descent is `whitened`. Targets of 0 and 1 come with an `otherTarget` and a `cut`.
//
// A run of one or two features has the final classifier's `field`. One of more has a `basis` and a `view` in its place.

import { bytes } from "../browser/base64.js";
import { atClassHeights } from "../connection/pending.js";
import { pointsOf } from "../connection/table.js";
import { features, scores, winner } from "../plot/scores.js";
import { phiOf } from "./basis.js";
import { responses } from "./derivatives.js";
import { isZero, withoutNoise } from "./rows.js";

/** @import { Points, SceneDocument, Spec } from "../types.js" */
/** @import { Responses } from "./derivatives.js" */

/**
 * One state of a run.
 * @typedef {object} RunState
 * @property {number} row Of the trace.
 * @property {number} step How many steps have been taken.
 * @property {number} epoch
 * @property {number[][]} weights
 * @property {number[][] | null} before The weights that it changed, if it changed any.
 * @property {Visit | null} visit The point that the step took; of many, the one with the largest error.
 *
 * A course's symbols. `weights` include the bias. `weight` is the letter of the others, and of their arrow.
 * @typedef {Record<"label" | "score" | "output" | "weights" | "weight" | "bias", string>} Symbols
 *
 * @typedef {object} Visit
 * @property {number} number Counted from 1, over all epochs.
 * @property {number} index Among all the scene's points.
 * @property {number[]} x Its features.
 * @property {number} label
 * @property {number[]} phi
 * @property {number} own The position of its class among the run's classes.
 * @property {number} rival That of the other class with the highest score.
 * @property {number[]} scores wᵀφ for each row of weights, before any update.
 * @property {Responses} [responses] In a descent.
 */

/**
 * The last of 0, 1, … `last` for which `holds` is true, given that it is true up to some point and false after.
 * @param {number} last
 * @param {(index: number) => boolean} holds
 */
export function lastWhere(last, holds) {
  let [low, high] = [0, last];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (holds(middle)) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** @type {(spec: Spec, document: SceneDocument) => Run} Of a scene's points, where the board has them. */
export function runOf(spec, document) {
  const points = pointsOf(document);
  return new Run(spec, document.one_feature ? atClassHeights(points, document.classes.length) : points);
}

/** @type {(packed: string, spec: Spec) => number[][][]} */
function unpacked(packed, { classes, terms }) {
  const numbers = new Float64Array(bytes(packed).buffer);
  const [count, size] = [classes.length > 2 ? classes.length : 1, terms.length];
  return Array.from({ length: numbers.length / (count * size) }, (_, row) =>
    Array.from({ length: count }, (_, k) => [
      ...numbers.subarray((row * count + k) * size, (row * count + k + 1) * size),
    ]),
  );
}

/** @type {(own: unknown, other: unknown) => boolean} Of numbers, or of lists or rows of them. */
function areEqual(own, other) {
  if (own === other) return true;
  if (!Array.isArray(own) || !Array.isArray(other)) return false;
  return own.length === other.length && own.every((value, i) => areEqual(value, other[i]));
}

export class Run {
  /** @type {{index: number[], own: number[], phi: Float64Array} | null} */
  #training = null;
  /** @type {number[] | null} */
  #reaches = null;
  /** @type {[number[][], Responses] | null} */
  #lastResponses = null;
  #previous;
  /** @type {Float64Array | null} */
  #phi = null;
  /** @type {WeakMap<number[][], Spec>} A field that is met again need not be traced again. */
  #fields = new WeakMap();

  /**
   * @param {Spec} spec
   * @param {Points} points
   */
  constructor(spec, points) {
    this.spec = spec;
    this.points = points;
    this.weights = unpacked(spec.weights, spec);
    this.#previous = unpacked(spec.previous, spec);
    const { gradients, subgradients } = spec.descent ?? {};
    this.gradients = gradients ? unpacked(gradients, spec) : null;
    this.subgradients = subgradients ? unpacked(subgradients, spec) : null;
    /** @type {number[]} */
    this.classes = spec.classes;
    this.lastRow = spec.steps.length - 1;
    /** @type {number} */
    this.steps = spec.steps[this.lastRow];
    /** No step is left out up to this row. */
    this.lastUnthinnedRow = lastWhere(this.lastRow, (row) => spec.steps[row] === row);
    /** @type {number} Of two classes, the second is predicted above this score. */
    this.cut = (spec.updates ?? spec.descent)?.cut ?? 0;
    /** Steps that pick among the mistakes have no order, and so no epochs. */
    this.hasEpochs = spec.updates?.order !== null;
  }

  /** @returns {Symbols} */
  get symbols() {
    return this.spec.symbols;
  }

  /** @param {number} index Among all the points. */
  #featuresOf(index) {
    const { x, y, values, features: columns } = this.points;
    const all = values && columns ? columns.map((column) => values[index][column]) : [x[index], y[index]];
    return all.slice(0, this.spec.width);
  }

  /** @param {number} index Among all the points. */
  #phiOf(index) {
    const { basis, field, firstWeight } = this.spec;
    const { x, y } = this.points;
    const phi = basis ? phiOf(basis, this.#featuresOf(index)) : features(field.basis, x[index], y[index]);
    return firstWeight ? phi.slice(1) : phi;
  }

  /** @param {number[][]} weights As a field has them, with a bias even if it is always 0. */
  withBias(weights) {
    return this.spec.firstWeight ? weights.map((row) => [0, ...row]) : weights;
  }

  /** @param {number} j The place of a weight in its row. */
  isPenalised(j) {
    return j + this.spec.firstWeight > 0;
  }

  /** φ of every point, one after another. */
  get #allPhi() {
    if (this.#phi) return this.#phi;
    const size = this.spec.terms.length;
    const phi = new Float64Array(this.points.id.length * size);
    for (const i of this.points.id.keys()) phi.set(this.#phiOf(i), i * size);
    return (this.#phi = phi);
  }

  /** The training points: where each is among all the points, the position of its class, and φ. */
  get training() {
    if (this.#training) return this.#training;
    const { label, held_out } = this.points;
    const index = [...label.keys()].filter((i) => !held_out[i]);
    const size = this.spec.terms.length;
    let phi = this.#allPhi;
    if (index.length < label.length) {
      phi = new Float64Array(index.length * size);
      for (const [n, i] of index.entries()) phi.set(this.#allPhi.subarray(i * size, (i + 1) * size), n * size);
    }
    return (this.#training = { index, own: index.map((i) => this.classes.indexOf(label[i])), phi });
  }

  /** @param {number[][]} weights What a descent makes of every training point at these. */
  responsesAt(weights) {
    if (this.#lastResponses?.[0] !== weights) {
      this.#lastResponses = [weights, responses(this.spec.descent, weights, this.training)];
    }
    return this.#lastResponses[1];
  }

  /** The largest size of each term of φ among the training points. */
  get reaches() {
    const { phi } = this.training;
    const size = this.spec.terms.length;
    return (this.#reaches ??= Array.from({ length: size }, (_, j) => {
      let reach = 0;
      for (let at = j; at < phi.length; at += size) reach = Math.max(reach, Math.abs(phi[at]));
      return reach;
    }));
  }

  /** @param {number[][]} weights With 0 for any that is only rounding noise beside the size of a usual step. */
  tidied(weights) {
    const { rate, descent } = this.spec;
    // A plain step moves a weight by about η φ. Any other moves the score by about 1.
    const plain = rate && !descent?.sizes && !descent?.whitened;
    const usual = this.reaches.map((reach) => (plain ? rate * reach : reach && 1 / reach));
    return weights.map((row) => row.map((weight, j) => withoutNoise(weight, usual[j])));
  }

  /** @param {Points} points */
  isOf(points) {
    /** @param {keyof Points} name */
    const isSame = (name) => areEqual(this.points[name], points[name]);
    const columns = /** @type {const} */ (["x", "y", "label", "held_out", "id"]);
    // The same two columns come with `values` or without, by the version of their document.
    const isWide = [this.points, points].some(({ width = 2 }) => width > 2);
    return columns.every(isSame) && (!isWide || (isSame("features") && isSame("values")));
  }

  /**
   * @param {number} row
   * @returns {RunState}
   */
  atRow(row) {
    const { steps, epochs, updates, descent } = this.spec;
    const before = this.#previous[row - this.lastUnthinnedRow - 1] ?? this.weights[row - 1] ?? null;
    const number = updates ? updates.visits[row] + 1 : steps[row];
    const visit =
      row && (updates || descent) ? this.#visit(number, before, updates?.points[row], updates?.rivals[row]) : null;
    return { row, step: steps[row], epoch: epochs[row], weights: this.weights[row], before, visit };
  }

  /** @param {number} step */
  nearest(step) {
    return this.atRow(lastWhere(this.lastRow, (row) => this.spec.steps[row] <= Math.round(step)));
  }

  /**
   * The state after the perceptron has visited this many points.
   * @param {number} number
   * @returns {RunState}
   */
  atVisit(number) {
    const { visits } = this.spec.updates;
    const state = this.atRow(lastWhere(this.lastRow, (row) => visits[row] < number));
    if (visits[state.row] === number - 1) return state;
    const epoch = Math.ceil(number / this.training.index.length);
    return { ...state, epoch, before: null, visit: this.#visit(number, state.weights) };
  }

  /**
   * The regions of some weights, for one or two features; none while they are all zero.
   * @param {number[][]} weights
   */
  field(weights) {
    if (isZero(weights)) return null;
    if (!this.#fields.has(weights))
      this.#fields.set(weights, { ...this.spec.field, weights: this.withBias(weights), cut: this.cut });
    return this.#fields.get(weights) ?? null;
  }

  /**
   * The points that some weights get wrong: their ids, and the counts for training and then held-out points.
   * @param {number[][]} weights
   */
  verdict(weights) {
    const { label, held_out, id } = this.points;
    const all = scores({ weights, cut: this.cut }, this.#allPhi);
    const count = this.classes.length;
    const [wrong, mistakes, totals] = [/** @type {number[]} */ ([]), [0, 0], [0, 0]];
    for (let i = 0; i < id.length; i++) {
      totals[Number(held_out[i])]++;
      if (this.classes[winner(all, i * count, count)] === label[i]) continue;
      mistakes[Number(held_out[i])]++;
      wrong.push(id[i]);
    }
    return { wrong, mistakes, totals };
  }

  /**
   * @param {number} number
   * @param {number[][]} weights
   * @param {number} [index] Of the point, as recorded at an update.
   * @param {number} [rival] As recorded at an update, where rounding must not settle a tie differently.
   * @returns {Visit}
   */
  #visit(number, weights, index, rival) {
    const order = (this.spec.updates ?? this.spec.descent).order;
    index ??= order ? Number(order[(number - 1) % order.length]) : this.#worstPoint(weights);
    const phi = this.#phiOf(index);
    const label = this.points.label[index];
    const own = this.classes.indexOf(label);
    const all = scores({ weights, cut: 0 }, phi);
    rival ??= winner(all.with(own, -Infinity), 0, all.length);
    const rounding = this.spec.updates?.rounding ?? 0;
    const counted = [...all.slice(-weights.length)].map((score) => (Math.abs(score) <= rounding ? 0 : score));
    const visit = { number, index, x: this.#featuresOf(index), label, phi, own, rival, scores: counted };
    const { descent } = this.spec;
    return descent ? { ...visit, responses: responses(descent, weights, { phi, own: [own] }) } : visit;
  }

  /** @param {number[][]} weights */
  #worstPoint(weights) {
    const { errors } = this.responsesAt(weights);
    let worst = 0;
    for (let at = 1; at < errors.length; at++) if (Math.abs(errors[at]) > Math.abs(errors[worst])) worst = at;
    return this.training.index[Math.floor(worst / weights.length)];
  }
}
