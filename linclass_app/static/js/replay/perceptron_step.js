// The arithmetic of the perceptron's visit to one point.

import { numeral, rounded } from "./numerals.js";
import { FEWEST_DIGITS, Row, scoreOf, scoring } from "./rows.js";
import { rateName, tuple } from "./words.js";

/** @import { Arithmetic } from "./arithmetic.js" */
/** @import { RunState, Run } from "./run.js" */

/** @type {(run: Run, state: RunState) => Arithmetic} */
export function perceptronStep(run, state) {
  return state.weights.length === 1 ? twoClasses(run, state) : manyClasses(run, state);
}

/** @param {number} rate */
function withRate(rate) {
  return `with\u00a0η\u00a0=\u00a0${numeral(rate, FEWEST_DIGITS)}`;
}

/** @type {(run: Run, state: RunState) => Arithmetic} */
function twoClasses(run, { weights, before, visit }) {
  const { rate, rule, updates, firstWeight } = run.spec;
  const { multiple } = updates;
  const added = multiple > 1 ? "η (t − ŷ) φ = 2η t φ" : "η t φ";
  const atZero = `ŷ = ${run.cut < 0 ? "+1" : "−1"}`;
  const t = visit?.own ? 1 : -1;
  const phi = new Row("φ", visit?.phi);
  const old = new Row(before ? "old w" : "w", run.tidied(before ?? weights)[0]);
  const { score, rows: products, words } = scoring(visit?.scores[0], old, phi, !firstWeight);
  const change = new Row(
    `+ ${rateName(run)} t φ`,
    before && phi.values.map((part) => multiple * rate * t * part),
    "change",
  );
  const now = new Row(before ? "new w" : "w stays", run.tidied(weights)[0], "result");
  change.digits = now.digits = old.digits;
  change.from([phi], ([terms], j) => [multiple * rounded(rate, FEWEST_DIGITS) * t * terms[j]]);
  const rows = [phi, old, ...products, change, now.sumOf(old, change)];
  if (!visit) {
    const mistake = run.cut ? `ŷ ≠ t, where a score of 0 gives ${atZero}` : "t wᵀφ ≤ 0";
    const then = multiple > 1 ? "η (t − ŷ) φ" : added;
    return { lead: rule, rows, lines: [`A mistake is ${mistake}, and then w ← w + ${then}.`] };
  }
  const margin = `t wᵀφ ${score.exact[0] ? "=" : "≈"} ${numeral(t * score.values[0], score.digits)}`;
  const sign = before ? (run.cut ? "<" : "≤") : ">";
  const test = run.cut && !visit.scores[0] ? `A score of 0 gives ${atZero}` : `${margin} ${sign} 0`;
  const verdict = before ? `**a mistake**, so add ${added}, ${withRate(rate)}.` : "**correct**, so nothing changes.";
  return {
    lead: `Testing [[${visit.label}]] at ${tuple(visit.x)}, so t = ${t > 0 ? "+1" : "−1"}.`,
    rows,
    lines: [words(), `${test}: ${verdict}`],
    doubtful: !score.agrees,
  };
}

/** @type {(run: Run, state: RunState) => Arithmetic} */
function manyClasses(run, { weights, before, visit }) {
  const { rate, rule, updates } = run.spec;
  const pair = visit ? [visit.own, visit.rival] : [];
  /** @param {number} k */
  const chip = (k) => `[[${run.classes[k]}.]]`;
  const phi = new Row("φ", visit?.phi);
  const old = run
    .tidied(before ?? weights)
    .map((values, k) => new Row(`w ${chip(k)}`, values, visit && !pair.includes(k) ? "aside" : undefined));
  const scores = visit ? old.map((row, k) => scoreOf(visit.scores[k], row, phi)) : [];
  const now = ["+", "−"].map((sign, i) => {
    if (!before) return new Row("", null, "result");
    const row = new Row(`w ${chip(pair[i])} ${sign} ${rateName(run)} φ`, run.tidied(weights)[pair[i]], "result");
    const signedRate = updates.multiple * rounded(i ? -rate : rate, FEWEST_DIGITS);
    row.digits = old[pair[i]].digits;
    return row.from([old[pair[i]], phi], ([w, terms], j) => [w[j], signedRate * terms[j]]);
  });
  for (const [k, score] of scores.entries()) [old[k].last] = score.cells;
  const table = { rows: [phi, ...old, ...now], lastColumn: "wᵀφ", doubtful: scores.some((score) => !score.agrees) };
  if (!visit) return { ...table, lead: rule, lines: ["A mistake: a rival class scores at least as much."] };
  const [own, rival] = pair.map((k) => `${chip(k)}\u00a0${scores[k].numerals[0]}`);
  return {
    ...table,
    lead: `Testing [[${visit.label}]] at ${tuple(visit.x)}.`,
    lines: before
      ? [
          `Its own score, ${own}, ≤ the best rival's, ${rival}: **a mistake**.`,
          `Add ${rateName(run)} φ to w ${chip(pair[0])} and take it from w ${chip(pair[1])}, ${withRate(rate)}.`,
        ]
      : [`Its own score, ${own}, > the best rival's, ${rival}: **correct**.`, "Nothing changes."],
  };
}
