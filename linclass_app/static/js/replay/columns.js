// The columns from which a run's tables are put together: its download and its answer key.

import { directionOf, gradientOf, matrixOf, sizeOf } from "./derivatives.js";
import { subscript, weightName } from "./words.js";

/** @import { RunState, Run, Visit } from "./run.js" */

/**
 * Some columns: their names, and their cells at a step.
 * @typedef {[string[], (state: RunState, visit: Visit) => (string | number)[]]} Some
 *
 * What a table calls the classes, the axes and a score, and how it writes a weight's index.
 * @typedef {{classes: string[], axes: string[], score: string, index: (j: number) => string}} Names
 */

// A larger H or P would be most of the table.
const MOST_MATRIX_ROWS = 10;

/** @type {(columns: Some[], state: RunState) => (string | number)[]} They are empty at the start. */
export function cellsOf(columns, state) {
  const { visit } = state;
  return columns.flatMap(([names, cells]) => (visit ? cells(state, visit) : names.map(() => "")));
}

/** @type {(names: string[], cells: (state: RunState, k: number) => (string | number)[]) => Some} */
const byRow = (names, cells) => [names, (state) => state.weights.flatMap((_, k) => cells(state, k))];

export class Columns {
  #run;
  #names;

  /**
   * @param {Run} run
   * @param {Names} names
   */
  constructor(run, names) {
    this.#run = run;
    this.#names = names;
  }

  /** @param {string} name A name for each row of weights. */
  #perRow(name) {
    const { classes } = this.#run;
    return classes.length === 2 ? [name] : classes.map((label) => `${this.#names.classes[label]} ${name}`);
  }

  /** @param {(number: number) => string} symbol That of the weight with this number. */
  #perWeight(symbol) {
    const { terms, termNames, firstWeight } = this.#run.spec;
    const names = [...terms.keys()].map((j) => {
      const number = j + firstWeight;
      const isNamed = termNames && number > 0 && termNames[j] !== `x${subscript(number)}`;
      return symbol(number) + (isNamed ? ` (${termNames[j]})` : "");
    });
    return this.#perRow("").flatMap((owner) => names.map((name) => owner + name));
  }

  /** @param {string} name */
  #indexed(name) {
    return this.#perWeight((number) => name + this.#names.index(number));
  }

  /** The names of the weights. */
  get weights() {
    return this.#perWeight((number) => weightName(this.#run, number, this.#names.index));
  }

  /** @returns {Some} */
  get coordinates() {
    return [this.#names.axes.slice(0, this.#run.spec.width), (_, { x }) => x];
  }

  /** @returns {Some} */
  get label() {
    return [["class"], (_, { label }) => [this.#names.classes[label]]];
  }

  /** @returns {Some} What a perceptron compares. */
  get test() {
    const { classes } = this.#run;
    const { score } = this.#names;
    if (classes.length === 2)
      return [[this.#run.symbols.label, score], (_, { own, scores }) => [own ? 1 : -1, scores[0]]];
    return [
      ["rival", score, `rival's ${score}`],
      (_, { own, rival, scores }) => [this.#names.classes[classes[rival]], scores[own], scores[rival]],
    ];
  }

  /** @returns {Some[]} What a descent makes of its point. */
  get responses() {
    const { symbols, spec } = this.#run;
    const output = spec.descent.activation === "softmax" ? symbols.output : symbols.score;
    const parts = /** @type {const} */ ([
      [symbols.label, "targets"],
      [this.#names.score, "scores"],
      [output, "outputs"],
      ["e", "errors"],
    ]);
    return parts.map(([name, part]) => [this.#perRow(name), (_, { responses }) => [...(responses?.[part] ?? [])]]);
  }

  /** @param {string} name */
  gradient(name) {
    const run = this.#run;
    const { gradients } = run;
    return byRow(this.#indexed(name), (state, k) => gradients?.[state.row][k] ?? gradientOf(run, state, k).total);
  }

  /** @returns {Some[]} */
  get matrices() {
    const run = this.#run;
    const { direction, preconditioner, matrices } = run.spec.descent;
    const side = run.spec.terms.length * (direction === "newton" ? run.weights[0].length : 1);
    if (side > MOST_MATRIX_ROWS) return [];
    const places = [...Array(side).keys()].map((j) => j + run.spec.firstWeight);
    /** @param {string} letter */
    const entries = (letter) => places.flatMap((i) => places.map((j) => `${letter}${i}${j}`));
    if (preconditioner) return [[entries("P"), () => preconditioner.flat()]];
    // Newton's H is symmetrical, so each class's columns, turned round, are its rows.
    /** @type {(state: RunState, k: number) => number[]} */
    const turned = (state, k) => {
      const matrix = matrixOf(run, state, k);
      return matrix[0].flatMap((_, j) => matrix.map((row) => row[j]));
    };
    if (direction === "newton") return [byRow(entries("H"), turned)];
    return matrices ? [byRow(this.#perRow("H").flatMap(entries), turned)] : [];
  }

  /** @returns {Some[]} The direction of a step, where it is not the gradient. */
  get direction() {
    const { descent, terms } = this.#run.spec;
    if (!descent.sizes && !descent.whitened) return [];
    const none = terms.map(() => "");
    return [byRow(this.#indexed("d"), (state, k) => directionOf(this.#run, state, k) ?? none)];
  }

  /** @returns {Some} */
  get size() {
    const { descent, rate } = this.#run.spec;
    return descent.sizes
      ? byRow(this.#perRow("s"), (state, k) => [sizeOf(this.#run, state, k)])
      : [["η"], () => [rate]];
  }
}
