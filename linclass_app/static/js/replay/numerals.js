// Numbers as the replay prints them: fit to be checked by hand.

import { figure } from "../markup.js";

// Past this, a number is written with an exponent, which shows that it is rounded.
const LARGEST_IN_FULL = 1e12;

/** @type {(value: number, digits: number) => number} Rounded to significant digits, but never left of the point. */
export function rounded(value, digits) {
  const size = Math.abs(value);
  if (size < 10 ** digits || size >= LARGEST_IN_FULL) return Number(value.toPrecision(digits));
  return Number(value.toFixed(0));
}

/** @type {(value: number, digits?: number) => string} */
export function numeral(value, digits = 3) {
  const shown = rounded(value, digits);
  const isLong = Math.abs(shown) >= 10 ** Math.min(digits, 6) && Math.abs(shown) < LARGEST_IN_FULL;
  return isLong ? String(shown).replace("-", "−") : figure(value, digits);
}

/** @type {(terms: number[], result: number) => boolean} Whether they add up to it, but for binary rounding. */
export function addUpTo(terms, result) {
  const noise = 1e-15 * terms.reduce((sum, term) => sum + Math.abs(term), 0);
  return Math.abs(terms.reduce((sum, term) => sum + term, 0) - result) <= noise;
}
