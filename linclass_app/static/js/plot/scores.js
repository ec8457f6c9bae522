// Evaluating wᵀφ from weights that the server sent. The board never learns them.

/** @import { Spec } from "../types.js" */

/** The rule for a tie, as in linclass_core/numerics/ties.py: a difference below this share of a score's terms is rounding. */
const ROUNDING = 1e-14;

/** @type {Record<string, (...parts: number[]) => number>} As in linclass_core/bases/terms.py. */
const TERMS = {
  "x#": (a) => a,
  "x#^2": (a) => a * a,
  "x# x#": (a, b) => a * b,
  "sin x#": Math.sin,
  // Where it is undefined the board is veiled.
  "ln x#": (a) => Math.log(Math.max(a, 1e-300)),
};

/**
 * φ(x), with its constant 1 first. A basis of one feature has nothing for the second.
 * @param {Spec | null} basis
 * @param {number} x
 * @param {number} y
 * @returns {number[]}
 */
export function features(basis, x, y) {
  if (!basis) return [1, x, y];
  if (basis.kind === "terms") {
    /** @param {[string, number[]]} term */
    const value = ([form, axes]) => TERMS[form](...axes.map((axis) => (axis ? y : x)));
    return [1, ...basis.terms.map(value)];
  }
  if (basis.kind === "polynomial") {
    const [u, v] = [(x - basis.shift[0]) / basis.scale[0], (y - basis.shift[1]) / basis.scale[1]];
    return [1, ...basis.exponents.map((/** @type {number[]} */ [p, q]) => u ** p * (q ? v ** q : 1))];
  }
  const [across, up = Infinity] = basis.widths;
  /** @param {number[]} centre */
  const bump = ([a, b = 0]) => Math.exp(-(((x - a) / across) ** 2 + ((y - b) / up) ** 2) / 2);
  return [1, ...basis.centres.map(bump)];
}

/**
 * The score of each class at each place, place by place. With one row of weights, the first class scores `cut`.
 * A score that ties on paper with 0, with the cut or with the best score equals it exactly.
 * @param {Spec} field
 * @param {ArrayLike<number>} phi φ of each place, one after another.
 */
export function scores({ weights, cut }, phi) {
  const size = weights[0].length;
  const classes = Math.max(2, weights.length);
  const result = new Float64Array((phi.length / size) * classes).fill(cut);
  const errors = new Float64Array(weights.length > 1 ? result.length : 0);
  for (let row = 0; row < weights.length; row++) {
    const w = Float64Array.from(weights[row]);
    for (let at = 0, out = classes - weights.length + row; at < phi.length; at += size, out += classes) {
      let sum = 0;
      let error = 0;
      for (let j = 0; j < size; j++) {
        const term = w[j] * phi[at + j];
        sum += term;
        error += ROUNDING * Math.abs(term);
      }
      if (Math.abs(sum) < error) sum = 0;
      else if (Math.abs(sum - cut) < error) sum = cut;
      result[out] = sum;
      if (errors.length) errors[out] = error;
    }
  }
  for (let start = 0; start < errors.length; start += classes) {
    const best = start + winner(result, start, classes);
    for (let k = start; k < start + classes; k++) {
      if (result[best] - result[k] < errors[best] + errors[k]) result[k] = result[best];
    }
  }
  return result;
}

/**
 * Which of the `classes` scores from `start` on is highest. The first wins a tie.
 * @param {Float64Array} all
 * @param {number} start
 * @param {number} classes
 */
export function winner(all, start, classes) {
  let best = 0;
  for (let k = 1; k < classes; k++) if (all[start + k] > all[start + best]) best = k;
  return best;
}

/**
 * The softmax probability of class `k`. A moved threshold changes who wins, but not the probabilities.
 * @param {Spec} field
 * @param {Float64Array} all
 * @param {number} start
 * @param {number} k
 */
export function probability({ weights }, all, start, k) {
  if (weights.length === 1) return 1 / (1 + Math.exp(k ? -all[start + 1] : all[start + 1]));
  let sum = 0;
  for (let other = 0; other < weights.length; other++) sum += Math.exp(all[start + other] - all[start + k]);
  return 1 / sum;
}

/**
 * The prediction at one place. The probability is that of the second of two classes, or of the winner among more.
 * @param {Spec} field
 * @param {number} x
 * @param {number} y
 */
export function predict(field, x, y) {
  const all = scores(field, features(field.basis, x, y));
  const best = winner(all, 0, all.length);
  const named = all.length === 2 ? 1 : best;
  return {
    /** @type {number} */
    label: field.classes[best],
    score: all[field.weights.length === 1 ? 1 : best],
    probability: field.probabilistic ? probability(field, all, 0, named) : null,
    /** @type {number} */
    probabilityOf: field.classes[named],
  };
}
