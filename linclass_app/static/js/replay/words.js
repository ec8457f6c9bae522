// Short descriptions of a step, in the stage's markup.

import { numeral } from "./numerals.js";

/** @import { RunState, Run } from "./run.js" */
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

/** @param {Run} run What a perceptron's update multiplies t φ by. */
export function rateName({ spec }) {
  return spec.updates.multiple > 1 ? `${spec.updates.multiple}η` : "η";
}

/** @param {number[]} values */
export function tuple(values) {
  return `(${values.map((value) => numeral(value, 4)).join(", ")})`;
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
  const { updates, field } = run.spec;
  return updates?.keeps && String(field.weights) !== String(run.withBias(run.weights[run.lastRow]))
    ? updates.keeps
    : "";
}

/**
 * One line on a perceptron's step.
 * @param {Timeline} timeline
 * @param {number} position
 */
export function caption(timeline, position) {
  const { run } = timeline;
  const { visit, epoch, step, weights } = timeline.at(position);
  const start = run.field(weights) ? "the weights that you chose" : "all weights are zero, so there is no boundary yet";
  if (!visit) return `**The start:** ${start}.`;
  const kept = position === timeline.last && keptWeights(run);
  if (kept) return `**The end:** the perceptron keeps ${kept}.`;
  const names = weights[0].map((_, j) => `w${subscript(j + run.spec.firstWeight)}`).join(", ");
  const result =
    weights.length === 1 && weights[0].length <= 3 ? ` Now (${names}) = ${tuple(run.tidied(weights)[0])}.` : "";
  const thinned = position > run.lastUnthinnedRow ? " (thinned)" : "";
  const point = `[[${visit.label}]] at ${tuple(visit.x)}`;
  return `${run.hasEpochs ? `Epoch ${whole(epoch)}` : `Update ${whole(step)}`}${thinned}: ${point} was a mistake.${result}`;
}
