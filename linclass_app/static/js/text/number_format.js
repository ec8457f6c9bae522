// How a number is written for the screen. number_format.py states the rules, and a test holds the two equal.

// Outside these sizes, a number has an exponent.
const SMALLEST_IN_FULL = 1e-4;
const LARGEST_IN_FULL = 1e9;

/**
 * Write this many significant digits, and all those before the point: 0.0123, 12.3, 12,346.
 * @type {(value: number, digits?: number) => string}
 */
export function figure(value, digits = 3) {
  if (Number.isNaN(value)) return "–";
  if (value < 0) return `−${figure(-value, digits)}`;
  if (value === Infinity) return "∞";
  if (value === 0) return "0";
  const rounded = Number(value.toPrecision(digits));
  if (rounded < SMALLEST_IN_FULL || rounded >= Math.max(LARGEST_IN_FULL, 10 ** digits)) {
    const [mantissa, exponent] = value.toExponential(digits - 1).split("e");
    return `${Number(mantissa)}e${figure(Number(exponent))}`;
  }
  if (rounded >= 10 ** digits) return Math.round(value).toLocaleString("en");
  return String(rounded);
}

/**
 * Write this many decimals. A value that is too small for them gets one significant digit: 0.50, 0.003.
 * @type {(value: number, decimals?: number) => string}
 */
export function fixed(value, decimals = 2) {
  if (value < 0) return `−${fixed(-value, decimals)}`;
  if (!(value < LARGEST_IN_FULL)) return figure(value);
  if (value > 0 && leadingDecimal(value) > decimals) return figure(value, 1);
  return value.toFixed(decimals);
}

/**
 * Write a share of 1, with more decimals near both ends: 0.003, 0.50, 0.997.
 * @type {(share: number, decimals?: number) => string}
 */
export function probability(share, decimals = 2) {
  return shareOf(share, 1, decimals);
}

/**
 * Write a share of 1 in per cent, with more decimals near both ends: 0.3%, 50%, 99.7%.
 * @type {(share: number, decimals?: number) => string}
 */
export function percent(share, decimals = 0) {
  if (Number.isNaN(share)) return "–";
  return `${shareOf(100 * share, 100, decimals)}%`;
}

/** @type {(part: number, whole: number, decimals: number) => string} */
function shareOf(part, whole, decimals) {
  if (whole / 2 < part && part < whole) return fixed(part, Math.max(decimals, leadingDecimal(whole - part)));
  return fixed(part, decimals);
}

/** @param {number} size The decimal place of its first significant digit: 3 for 0.004. */
function leadingDecimal(size) {
  return -Number(size.toExponential(0).split("e")[1]);
}
