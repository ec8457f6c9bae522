// A slider's scale: its notches, what lies between them, and reading a typed number.

import { AMBIGUOUS_COMMA, isGrouped, valueOf } from "./typed.js";

/** @import { Spec } from "../types.js" */

/** How many places a smooth slider has from one notch to the next. */
export const FINENESS = 8;

/** @type {(low: number, high: number) => boolean} Notches such as 0.1, 0.3, 1 are evenly spaced in their logarithm. */
const areGeometric = (low, high) => low > 0 && high > 0;

/**
 * Where a value lies, counted in notches.
 * @param {Spec} scale
 * @param {any} value
 */
export function positionOf({ stops }, value) {
  /** @type {any[]} */
  const values = stops.map((/** @type {unknown[]} */ [stop]) => stop);
  if (values.includes(value)) return values.indexOf(value);
  const above = values.findIndex((stop) => typeof stop === "number" && stop > value);
  if (above < 0) return values.findLastIndex((stop) => typeof stop === "number");
  const [low, high] = [values[above - 1], values[above]];
  if (typeof low !== "number") return above;
  const share = areGeometric(low, high) ? Math.log(value / low) / Math.log(high / low) : (value - low) / (high - low);
  return above - 1 + share;
}

/**
 * @param {Spec} scale
 * @param {number} position
 */
export function valueAt({ stops }, position) {
  const [[low], [high]] = [stops[Math.floor(position)], stops[Math.ceil(position)]];
  if (low === high || typeof low !== "number" || typeof high !== "number") return stops[Math.round(position)][0];
  const share = position % 1;
  const between = areGeometric(low, high) ? low * (high / low) ** share : low + (high - low) * share;
  return Math.min(high, Math.max(low, Number(between.toPrecision(2))));
}

/**
 * @param {Spec} scale
 * @param {any} value
 * @returns {string}
 */
export function wordsFor({ stops }, value) {
  const named = typeof value !== "number" && stops.find((/** @type {unknown[]} */ [stop]) => stop === value);
  if (named) return named[1];
  const rounded = Number(value.toPrecision(12));
  const isHuge = rounded !== 0 && rounded % 1e6 === 0;
  return (isHuge ? rounded.toExponential().replace("+", "") : String(rounded)).replace("-", "−");
}

/**
 * @param {Spec} scale
 * @param {string} typed
 * @returns {{value: unknown} | {refusal: string}}
 */
export function readTyped(scale, typed) {
  /** @type {[unknown, string][]} */
  const named = scale.stops.filter((/** @type {unknown[]} */ [stop]) => typeof stop !== "number");
  const name = named.find(([, label]) => label.toLowerCase() === typed.trim().toLowerCase());
  if (name) return { value: name[0] };
  if (isGrouped(typed) && !scale.whole) return { refusal: AMBIGUOUS_COMMA };
  const value = valueOf(typed, isGrouped(typed));
  const [low, high] = scale.range;
  if (value >= low && value <= high && (!scale.whole || Number.isInteger(value))) return { value };
  const range = `${scale.whole ? "whole " : ""}number from ${wordsFor(scale, low)} to ${wordsFor(scale, high)}`;
  return { refusal: `Type a ${[range, ...named.map(([, label]) => `“${label}”`)].join(", or ")}.` };
}
