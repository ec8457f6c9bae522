// The arithmetic of a step down a loss, for one row of weights: from a point's error, through the gradient, to new w.

import { directionOf, gradientOf, matrixOf, sizeOf } from "./derivatives.js";
import { numeral, rounded } from "./numerals.js";
import { FEWEST_DIGITS, Row, scoring, sharpen, sum, withoutNoise } from "./rows.js";
import { Terms } from "./terms.js";
import { aboutWeights, whichPoint, whole } from "./words.js";

/** @import { Arithmetic } from "./arithmetic.js" */
/** @import { RunState, Run, Visit } from "./run.js" */

// Entries of a matrix: as many as are printed at all, and as many as are worked out while a drag goes on.
const MOST_ENTRIES = 800;
const MOST_QUICK_ENTRIES = 36;

/** @type {(run: Run, state: RunState, wanted: number | null) => Arithmetic} */
export function descentStep(run, state, wanted) {
  const { descent, rule } = run.spec;
  const { weights, before, visit } = state;
  const k = weights.length === 1 ? 0 : (wanted ?? visit?.own ?? 0);
  const tested = run.tidied(before ?? weights)[k];
  const terms = new Terms(run, state, tested);
  const phi = terms.row("φ", visit?.phi);
  const { label, weights: w } = run.symbols;
  const old = terms.row(before ? `old ${w}` : w, tested);
  const { score, rows: products, words } = scoring(visit?.scores[k], old, phi, terms, tested);
  const error = visit && errorOf(run, state, visit, k, score);
  const gradient = descent.gradients
    ? [givenGradient(run, state, k, terms)]
    : gradientRows(run, state, k, terms, phi, old, error?.slope);
  const turn = turned(run, state, k, terms, gradient[gradient.length - 1]);
  const update = updateRows(run, state, k, terms, old, turn.direction);
  const table = { terms, rows: [phi, old, ...products, ...gradient, ...turn.rows, ...update], worked: k };
  if (!visit || !error)
    return { ...table, lead: "No step has been taken yet.", lines: [legend(run, weights.length), rule] };

  const size = sizeOf(run, state, k);
  const sized = descent.sizes ? `${rule} Here\u00a0s\u00a0=\u00a0${numeral(size, FEWEST_DIGITS)}.` : rule;
  const how = size
    ? sized
    : (state.step === 1 && descent.firstStep) || (state.step === run.steps && descent.lastStep) || descent.unsized;
  const whose = weights.length > 1 ? ` for [[${run.classes[k]}.]]` : "";
  const point = whichPoint(visit);
  return {
    ...table,
    lead: `${descent.order ? "Visiting" : "The largest error:"} ${point}. Its ${label} = ${numeral(error.target)}${whose}.`,
    lines: [words(), error.words(), [how, turn.remark].filter(Boolean).join(" ")],
    doubtful: !score.agrees || !error.agrees || turn.doubtful,
  };
}

/** @type {(run: Run, count: number) => string} */
function legend(run, count) {
  const { product, output, error } = formulasOf(run);
  const squashed = `${count === 1 ? "σ" : "softmax"}(${product})`;
  const value = run.spec.descent.activation === "identity" ? product : squashed;
  return `A point's output ${output} is ${value}, and its error e is ${error}.${aboutWeights(run)}`;
}

/** @param {Run} run A point's score, output and error, in the course's symbols. */
function formulasOf({ spec: { descent }, symbols }) {
  const output = descent.activation === "identity" ? symbols.score : symbols.output;
  const error = descent.slope === "hinge" ? `max(0, 1 − ${symbols.label} ${output})` : `${output} − ${symbols.label}`;
  return { product: `${symbols.weights}ᵀφ`, output, error };
}

/**
 * From the score to the output, the error and the slope of the point's loss.
 * @param {Run} run
 * @param {RunState} state
 * @param {Visit} visit
 * @param {number} k
 * @param {Row} score
 */
function errorOf(run, { before }, { responses }, k, score) {
  if (!responses || !before) throw new Error("Only a descent's step has an error.");
  const { descent } = run.spec;
  const { targets } = responses;
  const [t, many] = [targets[k], targets.length > 1];
  const scores = many ? new Row("", responses.scores) : score;
  const squashed = descent.activation === "softmax";
  const y = squashed ? new Row("", responses.outputs).from([scores], ([a], j) => [softmax(a, j)]) : score;
  const at = squashed ? k : 0;
  const hinged = descent.slope === "hinge";
  const e = new Row("e", [withoutNoise(responses.errors[k], squashed ? 0 : 1)]);
  e.from([y], ([outputs]) => (!hinged ? [outputs[at], -t] : t * outputs[at] < 1 ? [1, -t * outputs[at]] : [0]));
  const chained = descent.slope === "chained";
  const doubled = descent.slope === "doubled";
  const slope = chained || doubled ? new Row("δ", [responses.slopes[k]]) : e;
  if (doubled) slope.from([e], ([[error]]) => [2 * error]);
  if (chained) {
    slope.from([y, e], ([outputs, [error]]) => {
      if (!many) return [4 * error * outputs[0] * (1 - outputs[0])];
      return [2 * outputs[k] * (error - sum(outputs.map((output, j) => output * (output - targets[j]))))];
    });
  }
  const words = () => {
    const { product, output, error } = formulasOf(run);
    const outputs = y.numerals.map((text, j) => (j === k ? `**${text}**` : text)).join(", ");
    const sign = y.exact.every(Boolean) ? "=" : "≈";
    const result = many ? `softmax(${scores.numerals.join(", ")}) ${sign} (${outputs})` : `σ(${product}) ${y.stated()}`;
    const delta = many ? `2 ${output} (e − Σ ${output} e)` : `4 e ${output} (1 − ${output})`;
    const chain = slope === e ? "" : `, δ = ${doubled ? "2 e" : delta} ${slope.stated()}`;
    return `${output} = ${squashed ? result : product}, e = ${error} ${e.stated()}${chain}`;
  };
  return { target: t, slope, words, agrees: [y, e, slope].every((row) => row.agrees) };
}

/** @type {(scores: number[], k: number) => number} Of a single score, it is the sigmoid. */
function softmax(scores, k) {
  return 1 / sum((scores.length > 1 ? scores : [...scores, 0]).map((score) => Math.exp(score - scores[k])));
}

/** @type {(run: Run, state: RunState, k: number, terms: Terms) => Row} */
function givenGradient(run, state, k, terms) {
  const values = sizeOf(run, state, k) ? run.gradients?.[state.row][k] : [];
  return terms.row(
    "∇",
    values?.map((part, j) => withoutNoise(part, run.reaches[j])),
  );
}

/** @type {(run: Run, state: RunState, k: number, terms: Terms, phi: Row, old: Row, slope?: Row) => Row[]} The last is the gradient. */
function gradientRows(run, state, k, terms, phi, old, slope = new Row("")) {
  const { l2, l1, order, averaged, slope: kind } = run.spec.descent;
  const count = run.training.own.length;
  const parts = state.visit && gradientOf(run, state, k);
  const product = `${["chained", "doubled"].includes(kind) ? "δ" : "e"} φ`;
  const alone = order && !l2;
  const shared = phi.values.map((part) => slope.values[0] * part);
  const share = new Row(alone ? `∇ = ${product}` : product, shared);
  share.from([slope, phi], ([[by], inputs], j) => [by * inputs[j]]);
  if (alone) return [share];

  const rows = [share];
  if (!order) {
    const others = parts?.others.map((part, j) => withoutNoise(part, parts.sizes[j]));
    rows.push(terms.row(`+ ${whole(count - 1)} more`, others));
  }
  if (l2) {
    const by = rounded(l2, FEWEST_DIGITS);
    const values = parts && terms.pick(parts.penalty).map((part, j) => (old.values[j] ? part : 0));
    const penalty = new Row(`+ l2 ${run.symbols.weights}${order ? ` / ${whole(count)}` : ""}`, values);
    rows.push(penalty.from([old], ([w], j) => [run.isPenalised(j) ? (by * w[j]) / (order ? count : 1) : 0]));
  }
  if (l1) rows.push(terms.row("+ l1 g", parts?.l1Penalty));
  const divisor = averaged ? count : 1;
  const values = parts?.total.map((part, j) => withoutNoise(part, parts.sizes[j] / divisor));
  const total = terms.row(divisor > 1 ? `∇ = Σ / ${whole(count)}` : "∇ = Σ", values);
  return [...rows, total.from(rows, (printed, j) => printed.map((row) => row[j] / divisor))];
}

/**
 * From the gradient to the direction of the step: as it is, times P, or solved against H.
 * @param {Run} run
 * @param {RunState} state
 * @param {number} k
 * @param {Terms} terms
 * @param {Row} gradient
 * @returns {{rows: Row[], direction: Row, remark?: string, doubtful?: boolean}}
 */
function turned(run, state, k, terms, gradient) {
  const { descent, complete } = run.spec;
  const size = run.spec.terms.length;
  const { weights, before } = state;
  /** @type {(name: string, row: number) => Row} */
  const directionRow = (name, row) => {
    const [old, now] = [before ?? weights, weights].map((rows) => run.tidied(rows)[row]);
    const values = directionOf(run, state, row);
    return terms.row(
      name,
      values?.map((part, j) => (withoutNoise(old[j] - now[j], 0.01 * Math.abs(old[j])) ? part : 0)),
    );
  };
  const solved = descent.direction !== "gradient";
  if (!solved && !descent.whitened) return { rows: [], direction: gradient };

  // Only Newton's H couples the classes.
  const owners = descent.direction === "newton" ? [...weights.keys()] : [k];
  const chips = owners.map((owner) => (owners.length > 1 ? ` [[${run.classes[owner]}.]]` : ""));
  const letter = solved ? "H" : "P";
  const side = owners.length * size;
  if (terms.hidden || side * size > MOST_ENTRIES || descent.matrices === null) {
    const direction = directionRow(solved ? "d" : "P∇", k);
    return { rows: [direction], direction, remark: `${letter}, ${side} × ${side}, is too large to print.` };
  }
  const wanted = sizeOf(run, state, k) && before && (complete || side * size <= MOST_QUICK_ENTRIES);
  const entries = wanted ? tidyMatrix(matrixOf(run, state, k), owners.indexOf(k)) : [];
  const names = chips.flatMap((chip) => terms.headings.map((term) => `${letter}${chip} ${term}`));
  const matrix = names.map((name, i) => new Row(name, entries[i], "matrix"));
  const directions = owners.map((owner, i) => directionRow(solved ? `d${chips[i]}` : "P∇", owner));
  const found = { rows: [...matrix, ...directions], direction: directions[owners.indexOf(k)] };
  if (!solved) {
    found.direction.from([gradient, ...matrix], ([slopes, ...rows], j) => rows.map((row, i) => slopes[i] * row[j]));
    return found;
  }
  if (!wanted || !found.direction.values.length) return found;
  if (!gradient.values.some(Boolean) && found.direction.values.some(Boolean))
    return { ...found, remark: "∇ and H are both too small to print here, so d cannot be worked out from them." };
  const addends = () => {
    const [d, rows] = [directions.flatMap((row) => row.printed), matrix.map((row) => row.printed)];
    return gradient.values.map((_, j) => rows.map((row, i) => d[i] * row[j]));
  };
  return { ...found, doubtful: !sharpen([...matrix, ...directions], addends, gradient.values) };
}

/** @type {(rows: number[][], block: number) => number[][]} Noise is judged by the diagonal, which is in that block. */
function tidyMatrix(rows, block) {
  const size = rows[0].length;
  const roots = rows[0].map((_, j) => Math.sqrt(rows[block * size + j][j]));
  return rows.map((row, i) => row.map((entry, j) => withoutNoise(entry, roots[i % size] * roots[j])));
}

/** @type {(run: Run, state: RunState, k: number, terms: Terms, old: Row, direction: Row) => Row[]} */
function updateRows(run, state, k, terms, old, direction) {
  const { sizes, whitened } = run.spec.descent;
  const size = sizeOf(run, state, k);
  const now = terms.row(`new ${run.symbols.weights}`, state.before && run.tidied(state.weights)[k], "result");
  const unsized = state.before && !size;
  const name = unsized ? "change" : sizes ? "− s d" : whitened ? "− η P∇" : "− η∇";
  const values = unsized
    ? now.values.map((weight, j) => weight - old.values[j])
    : direction.values.map((part) => -size * part);
  const change = new Row(name, values, "change");
  change.from([direction], ([d], j) => [-rounded(size, FEWEST_DIGITS) * d[j]]);
  now.sumOf(old, change);
  now.digits = old.digits;
  return [change, now];
}
