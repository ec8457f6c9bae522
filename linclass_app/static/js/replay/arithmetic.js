// A step's arithmetic, as a table and a few lines that a student can check by hand.

import { addUpTo, numeral, rounded } from "./numerals.js";
import { tuple, whole } from "./words.js";

/** @import { Moment, Run } from "./run.js" */

/**
 * @typedef {object} Row
 * @property {string} name
 * @property {number[] | null} values Null leaves the row empty, so that the table keeps its height.
 * @property {number} [score] The values times φ, which is the first row.
 * @property {(number[] | null)[]} [sumOf] The rows that the values are the sum of.
 * @property {(number[] | null | undefined)[]} [productOf] The rows that they are the product of.
 * @property {"result" | "change" | "aside"} [role]
 *
 * @typedef {{lead: string, rows: Row[], lines: string[], digits: number}} Arithmetic
 */

const [FEWEST_DIGITS, MOST_DIGITS] = [4, 8];
const INVITATION = "Press **Play**, or step with the arrow keys.";
const MOST_TERMS_SPELT_OUT = 3;

/** @type {(run: Run, moment: Moment) => Arithmetic} */
export function arithmetic(run, moment) {
  if (!run.spec.updates) return descent(run, moment);
  return moment.weights.length === 1 ? twoClasses(run, moment) : manyClasses(run, moment);
}

/**
 * A row's numbers, then any score. One that the printed numbers do not give exactly is marked ≈.
 * @type {(row: Row, table: Arithmetic) => string[]}
 */
export function cellsOf({ values, score, sumOf, productOf }, { rows: [phi], digits }) {
  if (!values) return [];
  /** @type {(value: number, terms?: number[]) => string} */
  const cell = (value, terms) => (!terms || addUpTo(terms, rounded(value, digits)) ? "" : "≈") + numeral(value, digits);
  const cells = values.map((value, j) => {
    const parts = (sumOf ?? productOf)?.map((row) => rounded(row?.[j] ?? 0, digits));
    return cell(value, productOf && parts ? [parts[0] * parts[1]] : parts);
  });
  return score === undefined || !phi.values ? cells : [...cells, cell(score, byHand(values, phi.values, digits))];
}

/** @type {(run: Run, moment: Moment) => Arithmetic} */
function descent({ spec, classes }, { row, weights, before }) {
  const moves = weights.flatMap((values, k) => values.map((weight, j) => weight - (before?.[k][j] ?? weight)));
  const taken = row && spec.steps[row] - spec.steps[row - 1];
  const mover = taken > 1 ? `The last ${whole(taken)} steps` : "This step";
  const lines = [row ? `${mover} moved the weights a distance of ${numeral(Math.hypot(...moves))}.` : INVITATION];
  const common = { lead: spec.rule, lines, digits: FEWEST_DIGITS };
  if (weights.length > 1) {
    return { ...common, rows: weights.map((values, k) => ({ name: `w [[${classes[k]}.]]`, values, role: "result" })) };
  }
  const old = before?.[0] ?? null;
  /** @type {Row[]} */
  const rows = [
    { name: taken > 1 ? `w at ${whole(spec.steps[row - 1])}` : "old w", values: old },
    { name: "change", values: old && moves, role: "change" },
    { name: before ? "new w" : "w", values: weights[0], role: "result", sumOf: old ? [old, moves] : undefined },
  ];
  return { ...common, rows };
}

/** @type {(run: Run, moment: Moment) => Arithmetic} */
function twoClasses({ spec, classes }, { weights, before, visit }) {
  const [old] = before ?? weights;
  const t = visit?.own ? 1 : -1;
  const change = before && visit && visit.phi.map((part) => spec.rate * t * part);
  /** @type {Row[]} */
  const rows = [
    { name: "φ", values: visit?.phi ?? null },
    { name: before ? "old w" : "w", values: old },
    { name: "+ η t φ", values: change, role: "change", productOf: [old.map(() => spec.rate * t), visit?.phi] },
    { name: before ? "new w" : "w stays", values: weights[0], role: "result", sumOf: [old, change] },
  ];
  if (old.length > MOST_TERMS_SPELT_OUT) {
    const values = visit && old.map((weight, j) => weight * visit.phi[j]);
    rows.splice(2, 0, { name: "w × φ", values, role: "aside", productOf: [old, visit?.phi] });
  }
  if (!visit) return opening(spec.rule, rows, "A mistake is t wᵀφ ≤ 0, and then w ← w + η t φ.");
  const digits = digitsFor(old, visit.phi);
  const score = tidied(visit.scores[0], old, visit.phi);
  const terms =
    old.length > MOST_TERMS_SPELT_OUT
      ? `the sum of all ${old.length} products w × φ`
      : products(old, visit.phi, digits);
  const addends =
    old.length > MOST_TERMS_SPELT_OUT
      ? old.map((weight, j) => rounded(weight * visit.phi[j], digits))
      : byHand(old, visit.phi, digits);
  const equals = addUpTo(addends, rounded(score, digits)) ? "=" : "≈";
  const margin = `t wᵀφ ${equals} ${numeral(t * score, digits)}`;
  return {
    lead: `Testing [[${classes[visit.own]}]] at ${tuple(visit.place)}, so t = ${t > 0 ? "+1" : "−1"}.`,
    rows,
    lines: [
      `wᵀφ = ${terms} ${equals}\u00a0**${numeral(score, digits)}**`,
      before
        ? `${margin} ≤ 0: **a mistake**, so add η t φ, with\u00a0η\u00a0=\u00a0${numeral(spec.rate, FEWEST_DIGITS)}.`
        : `${margin} > 0: **correct**, so nothing changes.`,
    ],
    digits,
  };
}

/** @type {(run: Run, moment: Moment) => Arithmetic} */
function manyClasses({ spec, classes }, { weights, before, visit }) {
  const old = before ?? weights;
  const pair = visit ? [visit.own, visit.rival] : [];
  const scores = old.map((row, k) => (visit ? tidied(visit.scores[k], row, visit.phi) : undefined));
  /** @param {number} k */
  const chip = (k) => `[[${classes[k]}.]]`;
  /** @type {Row[]} */
  const rows = [{ name: "φ", values: visit?.phi ?? null }];
  for (const [k, values] of old.entries()) {
    rows.push({
      name: `w ${chip(k)}`,
      values,
      score: scores[k],
      role: visit && !pair.includes(k) ? "aside" : undefined,
    });
  }
  for (const [i, sign] of ["+", "−"].entries()) {
    const name = before ? `w ${chip(pair[i])} ${sign} η φ` : "";
    const change = visit && visit.phi.map((part) => (i ? -spec.rate : spec.rate) * part);
    rows.push({ name, values: before && weights[pair[i]], role: "result", sumOf: [old[pair[i]], change] });
  }
  if (!visit) return opening(spec.rule, rows, "A mistake: a rival class scores at least as much.");
  const digits = Math.max(...pair.map((k) => digitsFor(old[k], visit.phi)));
  const [own, rival] = pair.map((k) => `${chip(k)}\u00a0${numeral(scores[k] ?? 0, digits)}`);
  return {
    lead: `Testing [[${classes[visit.own]}]] at ${tuple(visit.place)}.`,
    rows,
    lines: before
      ? [
          `Its own score, ${own}, ≤ the best rival's, ${rival}: **a mistake**.`,
          `Add η φ to w ${chip(pair[0])} and take it from w ${chip(pair[1])}, with\u00a0η\u00a0=\u00a0${numeral(spec.rate, FEWEST_DIGITS)}.`,
        ]
      : [`Its own score, ${own}, > the best rival's, ${rival}: **correct**.`, "Nothing changes."],
    digits,
  };
}

/** @type {(lead: string, rows: Row[], rule: string) => Arithmetic} */
function opening(lead, rows, rule) {
  return { lead, rows, lines: [rule, INVITATION], digits: FEWEST_DIGITS };
}

/** @type {(w: number[], phi: number[], digits: number) => string} */
function products(w, phi, digits) {
  /** @param {number} value */
  const factor = (value) => (value < 0 ? `(${numeral(value, digits)})` : numeral(value, digits));
  return w.map((weight, j) => (j ? `${factor(weight)} × ${factor(phi[j])}` : numeral(weight, digits))).join(" + ");
}

/** @type {(w: number[], phi: number[], digits: number) => number[]} The products of the numbers as printed. */
function byHand(w, phi, digits) {
  return w.map((weight, j) => rounded(weight, digits) * rounded(phi[j], digits));
}

/** @type {(w: number[], phi: number[]) => number} */
function dot(w, phi) {
  return w.reduce((sum, weight, j) => sum + weight * phi[j], 0);
}

/** @type {(score: number, w: number[], phi: number[]) => number} What is left of terms that cancel is zero. */
function tidied(score, w, phi) {
  return Math.abs(score) > 1e-14 * dot(w.map(Math.abs), phi.map(Math.abs)) ? score : 0;
}

/** @type {(w: number[], phi: number[]) => number} Enough digits for the numbers shown to give the score within 1%. */
function digitsFor(w, phi) {
  const score = tidied(dot(w, phi), w, phi);
  let digits = FEWEST_DIGITS;
  /** @param {number[]} values */
  const printed = (values) => values.map((value) => rounded(value, digits));
  while (score && digits < MOST_DIGITS && Math.abs(dot(printed(w), printed(phi)) / score - 1) > 0.01) digits++;
  return digits;
}
