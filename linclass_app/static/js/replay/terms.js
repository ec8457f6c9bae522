// Which terms of φ the card has columns for: all of a few, or the bias and the largest of many.

import { plain } from "../text/markup.js";
import { Row, sum, withoutNoise } from "./rows.js";
import { whole } from "./words.js";

/** @import { Role } from "./rows.js" */
/** @import { RunState, Run } from "./run.js" */

const MOST_IN_FULL = 10;
const LARGEST_SHOWN = 3;

export class Terms {
  #spec;
  #phi;

  /**
   * @param {Run} run
   * @param {RunState} state
   * @param {number[]} weights Those whose products with φ decide which terms are the largest.
   */
  constructor({ spec }, { visit }, weights) {
    this.#spec = spec;
    this.#phi = visit?.phi;
    this.hasBias = !spec.firstWeight;
    /** @type {import("./run.js").Symbols} */
    this.symbols = spec.symbols;
    /** Their places in φ. A bias stays first. */
    this.places = [...weights.keys()];
    if (spec.width > 2 && weights.length > MOST_IN_FULL) this.places = largest(weights, visit?.phi, this.hasBias);
    /** How many have no column of their own. */
    this.hidden = weights.length - this.places.length;
  }

  /** @returns {string[]} */
  get headings() {
    const symbols = this.places.map((j) => this.#spec.terms[j]);
    return this.hidden ? [...symbols, "others"] : symbols;
  }

  /** What the headings stand for. On a board of two features, the axes say that. */
  get legend() {
    const { terms, termNames } = this.#spec;
    const named = this.places.filter((j) => termNames && termNames[j] !== terms[j]);
    const parts = named.map((j) => `${terms[j]}:\u00a0${plain(termNames[j])}`);
    if (this.hidden) parts.push(`others:\u00a0${whole(this.hidden)} more products, summed`);
    return parts.join("; ");
  }

  /** @param {number[]} values One for every term. */
  pick(values) {
    return this.places.map((j) => values[j]);
  }

  /** @type {(name: string, values?: number[] | null, role?: Role) => Row} From a value for every term. */
  row(name, values, role) {
    return new Row(name, values?.length ? this.pick(values) : null, role);
  }

  /** @type {(weights: number[]) => Row[]} What the hidden terms add to a score: one number, or none. */
  others(weights) {
    if (!this.hidden || !this.#phi) return [];
    const products = this.#phi.map((part, j) => (this.places.includes(j) ? 0 : weights[j] * part));
    return [new Row("others", [withoutNoise(sum(products), sum(products.map(Math.abs)))])];
  }
}

/** @type {(weights: number[], phi: number[] | undefined, hasBias: boolean) => number[]} In the order of φ. */
function largest(weights, phi = weights.map(() => 1), hasBias) {
  const sizes = weights.map((weight, j) => Math.abs(weight * phi[j]));
  const ranked = [...weights.keys()].slice(Number(hasBias));
  // While the weights are 0, the largest inputs make the largest change.
  ranked.sort((a, b) => sizes[b] - sizes[a] || Math.abs(phi[b]) - Math.abs(phi[a]));
  const chosen = ranked.slice(0, LARGEST_SHOWN).sort((a, b) => a - b);
  return hasBias ? [0, ...chosen] : chosen;
}
