// φ for more than two features, as linclass_app/panels/replay_view.py describes it.

/** @import { Plane } from "../connection/plane.js" */
/** @import { Spec } from "../types.js" */

/** @type {(basis: Spec, x: number[]) => number[]} With its constant 1 first. */
export function phiOf(basis, x) {
  if (basis.kind === "gaussian") {
    /** @param {number[]} centre */
    const distance = (centre) => centre.reduce((sum, part, j) => sum + ((x[j] - part) / basis.widths[j]) ** 2, 0);
    return [1, ...basis.centres.map((/** @type {number[]} */ centre) => Math.exp(-distance(centre) / 2))];
  }
  const z = x.map((value, j) => (value - basis.shift[j]) / basis.scale[j]);
  /** @param {number[]} factors */
  const product = (factors) => factors.reduce((result, j) => result * z[j], 1);
  return [1, ...basis.factors.map(product)];
}

/**
 * On a plane each feature is a + b x + c y, so a product of features is a polynomial in the board's x and y.
 * @param {Spec} basis One of products.
 * @param {Plane} plane
 * @returns {{exponents: number[][], terms: number[][]}} The powers of x and y, from 1, x, y on, and for each term of
 *   φ its coefficients.
 */
export function polynomialsOn({ factors, shift, scale }, { origin, directions: [across, up] }) {
  /** @type {number[][]} */
  const exponents = [];
  const degree = factors.at(-1).length;
  for (let total = 0; total <= degree; total++) for (let q = 0; q <= total; q++) exponents.push([total - q, q]);
  /** @type {(p: number, q: number) => number} */
  const placeOf = (p, q) => ((p + q) * (p + q + 1)) / 2 + q;
  /** @type {(coefficients: number[], j: number) => number[]} */
  const timesFeature = (coefficients, j) =>
    exponents.map(([p, q]) => {
      let sum = (origin[j] - shift[j]) * coefficients[placeOf(p, q)];
      if (p) sum += across[j] * coefficients[placeOf(p - 1, q)];
      if (q) sum += up[j] * coefficients[placeOf(p, q - 1)];
      return sum / scale[j];
    });
  const one = exponents.map((_, i) => Number(i === 0));
  return { exponents, terms: [one, ...factors.map((/** @type {number[]} */ each) => each.reduce(timesFeature, one))] };
}
