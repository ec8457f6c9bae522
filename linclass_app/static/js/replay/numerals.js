// Numbers as the replay prints them: fit to be checked by hand.

import { figure } from "../text/number_format.js";

// Past this, a number is written with an exponent, which shows that it is rounded.
const LARGEST_IN_FULL = 1e12;

/** @type {(value: number, digits: number) => number} Rounded to significant digits, but never left of the point. */
export function rounded(value, digits) {
  const size = Math.abs(value);
  if (size < 10 ** digits || size >= LARGEST_IN_FULL) return Number(value.toPrecision(digits));
  return Number(value.toFixed(0));
}

/** @type {(value: number, digits?: number) => string} With no commas, since those separate a vector's parts. */
export function numeral(value, digits = 3) {
  const shown = rounded(value, digits);
  return figure(shown, Math.abs(shown) < LARGEST_IN_FULL ? Math.max(digits, Math.log10(LARGEST_IN_FULL)) : digits);
}

/** @type {(terms: number[], result: number) => boolean} Whether they add up to it, but for binary rounding. */
export function addUpTo(terms, result) {
  const noise = 1e-15 * terms.reduce((sum, term) => sum + Math.abs(term), 0);
  return Math.abs(terms.reduce((sum, term) => sum + term, 0) - result) <= noise;
}
