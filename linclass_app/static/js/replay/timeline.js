// The positions that a player can stop at: every step of a run, or every point that the perceptron visits.

import { lastWhere } from "./run.js";

/** @import { Run } from "./run.js" */

export class Timeline {
  /** @type {number[]} In a thinned stretch, only the visits that the trace kept are known. */
  #laterVisits = [];
  #everyVisitUpTo = 0;

  /**
   * @param {Run} run
   * @param {boolean} byVisit
   */
  constructor(run, byVisit) {
    const { updates } = run.spec;
    this.run = run;
    this.byVisit = byVisit && Boolean(updates?.order);
    this.last = run.lastRow;
    if (!this.byVisit) return;
    const { visits, totalVisits, order, repeats } = updates;
    const unthinned = run.lastUnthinnedRow < run.lastRow ? visits[run.lastUnthinnedRow] + 1 : totalVisits;
    this.#everyVisitUpTo = repeats ? unthinned : Math.min(unthinned, order.length);
    /** @type {number[]} */
    const known = [...visits.map((/** @type {number} */ before) => before + 1), ...(repeats ? [totalVisits] : [])];
    this.#laterVisits = [...new Set(known)].filter((number) => number > this.#everyVisitUpTo);
    this.last = this.#everyVisitUpTo + this.#laterVisits.length;
  }

  /** No step, or no visit, is left out up to this position. */
  get lastUnthinned() {
    return this.byVisit ? this.#everyVisitUpTo : this.run.lastUnthinnedRow;
  }

  /** @param {number} position */
  at(position) {
    return this.byVisit ? this.run.atVisit(this.count(position)) : this.run.atRow(position);
  }

  /**
   * The exact number of steps, or of visits, that lie behind a position.
   * @param {number} position
   * @returns {number}
   */
  count(position) {
    if (!this.byVisit) return this.run.spec.steps[position];
    return this.#laterVisits[position - this.#everyVisitUpTo - 1] ?? position;
  }

  /** @param {import("./run.js").RunState} state From another timeline of the same run. */
  positionOf({ row, visit }) {
    return this.byVisit ? lastWhere(this.last, (position) => this.count(position) <= (visit?.number ?? 0)) : row;
  }

  /**
   * The nearest end of an epoch after a position, or before it.
   * @param {number} position
   * @param {1 | -1} direction
   */
  epochEnd(position, direction) {
    const epoch = direction > 0 ? this.at(Math.min(position + 1, this.last)).epoch : this.at(position).epoch - 1;
    return lastWhere(this.last, (other) => this.at(other).epoch <= epoch);
  }
}
