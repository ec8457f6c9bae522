// Rows of numbers that follow from one another, printed with enough digits to be checked by hand.

import { addUpTo, numeral, rounded } from "./numerals.js";

export const [FEWEST_DIGITS, MOST_DIGITS] = [4, 10];
/** How nearly the printed numbers must give a result, as a share of it. */
const AGREEMENT = 0.01;
/** What is left of a sum is rounding noise, and is printed as 0, if it is below this share of its terms. */
const NOISE = 1e-13;
/** A sentence lists no more numbers than this: the bias and four inputs of an exercise on paper. */
export const MOST_LISTED = 5;

/** @typedef {"result" | "change" | "aside" | "matrix"} Role */

export class Row {
  digits = FEWEST_DIGITS;
  /** @type {Row[]} Single numbers that follow its own, in a table that has more columns. */
  following = [];
  /** Whether the printed numbers that it follows from give it nearly enough. */
  agrees = true;
  /** @type {(() => number[][]) | null} */
  #addends = null;

  /**
   * @param {string} name
   * @param {ArrayLike<number> | null} [values] Without them it is empty, so that a table keeps its height.
   * @param {Role} [role]
   */
  constructor(name, values, role) {
    this.name = name;
    this.values = Array.from(values ?? []);
    this.role = role;
  }

  get printed() {
    return this.values.map((value) => rounded(value, this.digits));
  }

  get numerals() {
    return this.values.map((value) => numeral(value, this.digits));
  }

  /** Whether the printed numbers give each of its own exactly. */
  get exact() {
    const addends = this.#addends?.();
    return this.printed.map((value, j) => !addends || addUpTo(addends[j], value));
  }

  /** @returns {string[]} */
  get cells() {
    const { exact } = this;
    const own = this.numerals.map((text, j) => (exact[j] ? text : `≈${text}`));
    return [...own, ...this.following.flatMap((row) => row.cells)];
  }

  /**
   * Say how a student gets this row, and give the rows that it comes from the digits that this takes.
   * @param {Row[]} inputs
   * @param {(printed: number[][], j: number) => number[]} addends What sums to the jth value.
   */
  from(inputs, addends) {
    if (!this.values.length || inputs.some((input) => !input.values.length)) return this;
    this.#addends = () => {
      const printed = inputs.map((input) => input.printed);
      return this.values.map((_, j) => addends(printed, j));
    };
    this.agrees = sharpen(inputs, this.#addends, this.values);
    return this;
  }

  /** @param {Row[]} inputs */
  sumOf(...inputs) {
    return this.from(inputs, (printed, j) => printed.map((row) => row[j]));
  }

  /** @param {number} j The value with its sign of equality, for a sentence. */
  stated(j = 0) {
    return `${this.exact[j] ? "=" : "≈"}\u00a0**${this.numerals[j]}**`;
  }
}

/**
 * Raise the digits of `inputs` until they give the `results`, and return whether they do.
 * @type {(inputs: Row[], addends: () => number[][], results: number[]) => boolean}
 */
export function sharpen(inputs, addends, results) {
  /** @type {(parts: number[], j: number) => boolean} */
  const gives = (parts, j) => !results[j] || Math.abs(sum(parts) / results[j] - 1) <= AGREEMENT;
  for (let digits = FEWEST_DIGITS; digits <= MOST_DIGITS; digits++) {
    for (const input of inputs) input.digits = Math.max(input.digits, digits);
    if (addends().every(gives)) return true;
  }
  return false;
}

/** @param {number[]} values */
export function sum(values) {
  return values.reduce((total, value) => total + value, 0);
}

/** @param {number[][]} weights */
export function isZero(weights) {
  return weights.every((row) => row.every((weight) => weight === 0));
}

/** @type {(value: number, size: number) => number} Given the size of the terms that it came from. */
export function withoutNoise(value, size) {
  return Math.abs(value) > NOISE * size ? value : 0;
}

/** @type {(score: number, w: Row, phi: Row, others: Row[]) => Row} With the sum of any terms that are not shown. */
export function scoreOf(score, w, phi, others) {
  const row = new Row("", [score]);
  return row.from([w, phi, ...others], ([weights, terms, rest = []]) => [
    ...weights.map((weight, j) => weight * terms[j]),
    ...rest,
  ]);
}

/**
 * A score worked out in full: in a sentence if it has few terms, and else with a row of products for the table.
 * @param {number | undefined} value
 * @param {Row} w
 * @param {Row} phi
 * @param {import("./terms.js").Terms} terms
 * @param {number[]} weights All of them, of which `w` has those that are shown.
 * @returns {{score: Row, rows: Row[], words: () => string}}
 */
export function scoring(value, w, phi, terms, weights) {
  const letter = terms.symbols.weights;
  const others = terms.others(weights);
  const score = value === undefined ? new Row("") : scoreOf(value, w, phi, others);
  if (weights.length <= MOST_LISTED) {
    const parts = () =>
      w.numerals.map((weight, j) => (j || !terms.hasBias ? `${factor(weight)} × ${factor(phi.numerals[j])}` : weight));
    return { score, rows: [], words: () => `${letter}ᵀφ = ${parts().join(" + ")} ${score.stated()}` };
  }
  const values = phi.values.map((part, j) => w.values[j] * part);
  const products = new Row(`${letter} × φ`, values, "aside").from([w, phi], ([a, b], j) => [a[j] * b[j]]);
  products.following = others;
  score.from([products, ...others], (printed) => printed.flat());
  const summed = terms.hidden ? "the row" : `all ${values.length} products`;
  return {
    score,
    rows: [products],
    words: () => `${letter}ᵀφ = the sum of ${summed} ${letter} × φ ${score.stated()}`,
  };
}

/** @param {string} text A numeral, in brackets if it is negative. */
export function factor(text) {
  return text.startsWith("−") ? `(${text})` : text;
}
