// Short descriptions of a step, in the stage's markup.

import { numeral } from "./numerals.js";
import { isZero, MOST_LISTED } from "./rows.js";

/** @import { RunState, Run, Visit } from "./run.js" */
/** @import { Timeline } from "./timeline.js" */

const COUNTS = new Intl.NumberFormat("en");

/** @param {number} count */
export function whole(count) {
  return COUNTS.format(count);
}

/** @param {number} index */
export function subscript(index) {
  return String(index).replace(/\d/g, (digit) => "₀₁₂₃₄₅₆₇₈₉"[Number(digit)]);
}

/**
 * The symbol of one weight. Weight 0 is the bias.
 * @param {Run} run
 * @param {number} number
 * @param {(number: number) => string} index Writes the number.
 */
export function weightName({ symbols }, number, index = subscript) {
  return number ? symbols.weight + index(number) : symbols.bias.replace("₀", index(0));
}

/** @param {Run} run A sentence on the symbol of all the weights, where that is a symbol of its own. */
export function aboutWeights({ symbols: { weights, weight, bias }, spec }) {
  if (weights === weight) return "";
  return spec.firstWeight
    ? ` With no bias, ${weights} is ${weight}.`
    : ` ${weights} is ${weight} with ${bias} in front.`;
}

/** @param {Run} run What a perceptron's update multiplies t φ by. */
export function rateName({ spec }) {
  return spec.updates.multiple > 1 ? `${spec.updates.multiple}η` : "η";
}

/** @param {number[]} values */
function tuple(values) {
  return `(${values.map((value) => numeral(value, 4)).join(", ")})`;
}

/** @param {Visit} visit By its class, and by its features if they are few. */
export function whichPoint({ label, x, index }) {
  return x.length > MOST_LISTED ? `[[${label}]] in row ${whole(index + 1)}` : `[[${label}]] at ${tuple(x)}`;
}

/**
 * @param {Timeline} timeline
 * @param {RunState} state
 */
export function headline({ run, byVisit }, { step, epoch, visit }) {
  if (!epoch) return "**The start**";
  if (byVisit && visit) {
    const points = run.training.index.length;
    const place = `**Point ${whole(((visit.number - 1) % points) + 1)}** of ${whole(points)}`;
    return `${place} · epoch ${whole(epoch)} · ${whole(step)} ${step === 1 ? "update" : "updates"} so far`;
  }
  const when = run.hasEpochs ? ` · epoch ${whole(epoch)}` : "";
  return `**${run.spec.updates ? "Update" : "Step"} ${whole(step)}** of ${whole(run.steps)}${when}`;
}

/**
 * What a perceptron ends with, if that is not its last weights.
 * @param {Run} run
 */
export function keptWeights(run) {
  const { updates, keepsLast } = run.spec;
  return updates && !keepsLast ? updates.keeps : "";
}

/**
 * One line on a perceptron's step.
 * @param {Timeline} timeline
 * @param {number} position
 */
export function caption(timeline, position) {
  const { run } = timeline;
  const { visit, epoch, step, weights } = timeline.at(position);
  const start = isZero(weights) ? "all weights are zero, so there is no boundary yet" : "the weights that you chose";
  if (!visit) return `**The start:** ${start}.`;
  const kept = position === timeline.last && keptWeights(run);
  if (kept) return `**The end:** the perceptron keeps ${kept}.`;
  const names = weights[0].map((_, j) => weightName(run, j + run.spec.firstWeight)).join(", ");
  const result =
    weights.length === 1 && weights[0].length <= MOST_LISTED
      ? ` Now (${names}) = ${tuple(run.tidied(weights)[0])}.`
      : "";
  const thinned = position > run.lastUnthinnedRow ? " (thinned)" : "";
  const point = whichPoint(visit);
  return `${run.hasEpochs ? `Epoch ${whole(epoch)}` : `Update ${whole(step)}`}${thinned}: ${point} was a mistake.${result}`;
}
