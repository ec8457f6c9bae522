// A step's arithmetic, as a table and a few lines that a student can check by hand.

import { descentStep } from "./descent_step.js";
import { numeral } from "./numerals.js";
import { perceptronStep } from "./perceptron_step.js";
import { MOST_DIGITS } from "./rows.js";
import { Terms } from "./terms.js";

/** @import { Row } from "./rows.js" */
/** @import { RunState, Run } from "./run.js" */

/**
 * @typedef {object} Arithmetic
 * @property {string} lead
 * @property {Terms} terms Those that its rows have numbers for.
 * @property {Row[]} rows
 * @property {string[]} lines
 * @property {string} [lastColumn] The heading of a column after the terms.
 * @property {number} [worked] Of several rows of weights, the one that is worked through.
 * @property {boolean} [doubtful] Whether a result that is not among the rows fails to follow from what is printed.
 */

const INVITATION = "Press **Play** to watch it learn, or step with the arrow keys.";
const DOUBT = `Terms cancel here, so ${MOST_DIGITS} digits are too few to check every number.`;

/** @type {(run: Run, state: RunState, wanted: number | null) => Arithmetic} */
export function arithmetic(run, state, wanted) {
  const { updates, descent } = run.spec;
  const step = updates ? perceptronStep(run, state) : descent ? descentStep(run, state, wanted) : change(run, state);
  if (!state.epoch) step.lines.push(INVITATION);
  if (step.doubtful || step.rows.some((row) => !row.agrees)) step.lines.push(DOUBT);
  return step;
}

/** @type {(run: Run, state: RunState) => Arithmetic} For a method that says nothing more about its steps. */
function change(run, state) {
  const { weights, before } = state;
  const w = run.symbols.weights;
  const [now, old] = [weights, before ?? weights].map((rows) => run.tidied(rows));
  const moves = now.map((row, k) => row.map((weight, j) => weight - old[k][j]));
  const terms = new Terms(run, state, moves[0]);
  const lines = before ? [`This step moved the weights a distance of ${numeral(Math.hypot(...moves.flat()))}.`] : [];
  if (now.length > 1) {
    return {
      lead: run.spec.rule,
      lines,
      terms,
      rows: now.map((row, k) => terms.row(`${w} [[${run.classes[k]}.]]`, row, "result")),
    };
  }
  const rows = [terms.row(`old ${w}`, before && old[0]), terms.row("change", before && moves[0], "change")];
  return {
    lead: run.spec.rule,
    lines,
    terms,
    rows: [...rows, terms.row(before ? `new ${w}` : w, now[0], "result").sumOf(...rows)],
  };
}
