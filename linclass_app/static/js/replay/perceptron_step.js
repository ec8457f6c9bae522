// The arithmetic of the perceptron's visit to one point.

import { numeral, rounded } from "./numerals.js";
import { FEWEST_DIGITS, Row, scoreOf, scoring } from "./rows.js";
import { Terms } from "./terms.js";
import { aboutWeights, rateName, whichPoint } from "./words.js";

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
function twoClasses(run, state) {
  const { weights, before, visit } = state;
  const { rate, rule, updates } = run.spec;
  const { multiple } = updates;
  const { label, weights: w } = run.symbols;
  const byError = `η (${label} − ŷ) φ`;
  const added = multiple > 1 ? `${byError} = 2η ${label} φ` : `η ${label} φ`;
  const atZero = `ŷ = ${run.cut < 0 ? "+1" : "−1"}`;
  const t = visit?.own ? 1 : -1;
  const [tested] = run.tidied(before ?? weights);
  const terms = new Terms(run, state, tested);
  const phi = terms.row("φ", visit?.phi);
  const old = terms.row(before ? `old ${w}` : w, tested);
  const { score, rows: products, words } = scoring(visit?.scores[0], old, phi, terms, tested);
  const change = new Row(
    `+ ${rateName(run)} ${label} φ`,
    before && phi.values.map((part) => multiple * rate * t * part),
    "change",
  );
  const now = terms.row(before ? `new ${w}` : `${w} stays`, run.tidied(weights)[0], "result");
  change.digits = now.digits = old.digits;
  change.from([phi], ([parts], j) => [multiple * rounded(rate, FEWEST_DIGITS) * t * parts[j]]);
  const rows = [phi, old, ...products, change, now.sumOf(old, change)];
  if (!visit) {
    const mistake = run.cut ? `ŷ ≠ ${label}, where a score of 0 gives ${atZero}` : `${label} ${w}ᵀφ ≤ 0`;
    const then = multiple > 1 ? byError : added;
    return {
      lead: rule,
      terms,
      rows,
      lines: [`A mistake is ${mistake}, and then ${w} ← ${w} + ${then}.${aboutWeights(run)}`],
    };
  }
  const margin = `${label} ${w}ᵀφ ${score.exact[0] ? "=" : "≈"} ${numeral(t * score.values[0], score.digits)}`;
  const sign = before ? (run.cut ? "<" : "≤") : ">";
  const test = run.cut && !visit.scores[0] ? `A score of 0 gives ${atZero}` : `${margin} ${sign} 0`;
  const verdict = before ? `**a mistake**, so add ${added}, ${withRate(rate)}.` : "**correct**, so nothing changes.";
  return {
    lead: `Testing ${whichPoint(visit)}, so ${label} = ${t > 0 ? "+1" : "−1"}.`,
    terms,
    rows,
    lines: [words(), `${test}: ${verdict}`],
    doubtful: !score.agrees,
  };
}

/** @type {(run: Run, state: RunState) => Arithmetic} */
function manyClasses(run, state) {
  const { weights, before, visit } = state;
  const { rate, rule, updates } = run.spec;
  const w = run.symbols.weights;
  const pair = visit ? [visit.own, visit.rival] : [];
  /** @param {number} k */
  const chip = (k) => `[[${run.classes[k]}.]]`;
  const tested = run.tidied(before ?? weights);
  // The terms that matter are those on which the point's class and its rival differ most.
  const [first, second] = (visit ? pair : [0, 1]).map((k) => tested[k]);
  const differences = first.map((weight, j) => weight - second[j]);
  const terms = new Terms(run, state, differences);
  const phi = terms.row("φ", visit?.phi);
  const old = tested.map((values, k) =>
    terms.row(`${w} ${chip(k)}`, values, visit && !pair.includes(k) ? "aside" : undefined),
  );
  const others = tested.map((values) => terms.others(values));
  const scores = visit ? old.map((row, k) => scoreOf(visit.scores[k], row, phi, others[k])) : [];
  const now = ["+", "−"].map((sign, i) => {
    if (!before) return new Row("", null, "result");
    const row = terms.row(`${w} ${chip(pair[i])} ${sign} ${rateName(run)} φ`, run.tidied(weights)[pair[i]], "result");
    const signedRate = updates.multiple * rounded(i ? -rate : rate, FEWEST_DIGITS);
    row.digits = old[pair[i]].digits;
    return row.from([old[pair[i]], phi], ([own, parts], j) => [own[j], signedRate * parts[j]]);
  });
  for (const [k, score] of scores.entries()) old[k].following = [...others[k], score];
  const table = {
    terms,
    rows: [phi, ...old, ...now],
    lastColumn: `${w}ᵀφ`,
    doubtful: scores.some((score) => !score.agrees),
  };
  if (!visit)
    return { ...table, lead: rule, lines: [`A mistake: another class scores at least as much.${aboutWeights(run)}`] };
  const [own, rival] = pair.map((k) => `${chip(k)}\u00a0${scores[k].numerals[0]}`);
  return {
    ...table,
    lead: `Testing ${whichPoint(visit)}.`,
    lines: before
      ? [
          `Its own score, ${own}, ≤ the best other score, ${rival}: **a mistake**.`,
          `Add ${rateName(run)} φ to ${w} ${chip(pair[0])} and take it from ${w} ${chip(pair[1])}, ${withRate(rate)}.`,
        ]
      : [`Its own score, ${own}, > the best other score, ${rival}: **correct**.`, "Nothing changes."],
  };
}
