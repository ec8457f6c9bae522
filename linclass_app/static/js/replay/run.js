// A trace from linclass_app/panels/replay.py, with the points it was fitted to. Nothing here learns: it looks steps up.

import { features, scores, winner } from "../plot/scores.js";

/** @import { Place, Points, Spec } from "../types.js" */

/**
 * One moment of a run.
 * @typedef {object} Moment
 * @property {number} row Of the trace.
 * @property {number} step How many steps have been taken.
 * @property {number} epoch
 * @property {number[][]} weights
 * @property {number[][] | null} before The weights that it changed, if it changed any.
 * @property {Visit | null} visit The perceptron's point under test.
 *
 * @typedef {object} Visit
 * @property {number} number Counted from 1, over all epochs.
 * @property {Place} place
 * @property {number} label
 * @property {number[]} phi
 * @property {number} own The position of its class among the run's classes.
 * @property {number} rival That of the other class with the highest score.
 * @property {number[]} scores wᵀφ for each row of weights, before any update.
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

export class Run {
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
    /** @type {number[]} */
    this.classes = spec.field.classes;
    this.lastRow = spec.steps.length - 1;
    /** @type {number} */
    this.steps = spec.steps[this.lastRow];
    /** No step is left out up to this row. */
    this.lastUnthinnedRow = lastWhere(this.lastRow, (row) => spec.steps[row] === row);
  }

  /** @param {Points} points */
  isOf(points) {
    /** @type {(keyof Points)[]} */
    const columns = ["x", "y", "label", "held_out", "id"];
    return columns.every((name) => {
      const [own, other] = [this.points[name], points[name]];
      return own === other || (own.length === other.length && own.every((value, i) => value === other[i]));
    });
  }

  /**
   * @param {number} row
   * @returns {Moment}
   */
  atRow(row) {
    const { weights, steps, epochs, updates } = this.spec;
    const before = updates?.previous[row - this.lastUnthinnedRow - 1] ?? weights[row - 1] ?? null;
    const visit = updates && row ? this.#visit(updates.visits[row] + 1, before, updates.rivals[row]) : null;
    return { row, step: steps[row], epoch: epochs[row], weights: weights[row], before, visit };
  }

  /** @param {number} step */
  nearest(step) {
    return this.atRow(lastWhere(this.lastRow, (row) => this.spec.steps[row] <= Math.round(step)));
  }

  /**
   * The moment after the perceptron has visited this many points.
   * @param {number} number
   * @returns {Moment}
   */
  atVisit(number) {
    const { visits, order } = this.spec.updates;
    const moment = this.atRow(lastWhere(this.lastRow, (row) => visits[row] < number));
    if (visits[moment.row] === number - 1) return moment;
    const epoch = Math.ceil(number / order.length);
    return { ...moment, epoch, before: null, visit: this.#visit(number, moment.weights) };
  }

  /**
   * The regions of some weights; none while they are all zero.
   * @param {number[][]} weights
   */
  field(weights) {
    if (weights.every((row) => row.every((weight) => weight === 0))) return null;
    if (!this.#fields.has(weights)) this.#fields.set(weights, { ...this.spec.field, weights, cut: 0 });
    return this.#fields.get(weights) ?? null;
  }

  /**
   * The points that some weights get wrong: their ids, and the counts for training and then held-out points.
   * @param {number[][]} weights
   */
  verdict(weights) {
    const { x, y, label, held_out, id } = this.points;
    this.#phi ??= Float64Array.from(x.flatMap((_, i) => features(this.spec.field.basis, x[i], y[i])));
    const all = scores({ weights, cut: 0 }, this.#phi);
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
   * @param {number} [rival] As recorded at an update, where rounding must not settle a tie differently.
   * @returns {Visit}
   */
  #visit(number, weights, rival) {
    const { order } = this.spec.updates;
    const index = order[(number - 1) % order.length];
    /** @type {Place} */
    const place = [this.points.x[index], this.points.y[index]];
    const phi = features(this.spec.field.basis, ...place);
    const label = this.points.label[index];
    const own = this.classes.indexOf(label);
    const all = scores({ weights, cut: 0 }, phi);
    rival ??= winner(all.with(own, -Infinity), 0, all.length);
    return { number, place, label, phi, own, rival, scores: [...all.slice(-weights.length)] };
  }
}
