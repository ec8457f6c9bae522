// The outputs, errors and derivatives at weights from a trace. They explain a step; the step itself is the trace's.

import { scores as allScores } from "../plot/scores.js";

/** @import { Spec } from "../types.js" */
/** @import { RunState, Run } from "./run.js" */

/**
 * Points with their φ, one after another, and the position of each one's class.
 * @typedef {{phi: ArrayLike<number>, own: number[]}} Sample
 *
 * Each holds a number for every row of weights, point by point. A slope is ∂loss / ∂score.
 * @typedef {Record<"scores" | "targets" | "outputs" | "errors" | "slopes", Float64Array>} Responses
 */

/** @type {(descent: Spec, weights: number[][], sample: Sample) => Responses} */
export function responses(descent, weights, { phi, own }) {
  const { activation, slope } = descent;
  const rows = weights.length;
  const classes = Math.max(2, rows);
  // Of two classes, the first scores 0 and has no row of weights.
  const firstWithRow = classes - rows;
  const classScores = allScores({ weights, cut: 0 }, phi);
  const isSoftmax = activation === "softmax";
  const otherTarget = descent.otherTarget ?? (isSoftmax ? 0 : -1);

  const length = own.length * rows;
  const scores = new Float64Array(length);
  const targets = new Float64Array(length);
  const outputs = new Float64Array(length);
  const errors = new Float64Array(length);
  const slopes = new Float64Array(length);
  // One array serves every point, because a replay does this for each of its frames.
  const classOutputs = new Float64Array(classes);

  for (let n = 0; n < own.length; n++) {
    for (let c = 0; c < classes; c++) classOutputs[c] = classScores[n * classes + c];
    if (isSoftmax) applySoftmax(classOutputs);

    let weightedError = 0;
    for (let k = 0; k < rows; k++) {
      const at = n * rows + k;
      const rowClass = firstWithRow + k;
      scores[at] = classScores[n * classes + rowClass];
      targets[at] = own[n] === rowClass ? 1 : otherTarget;
      outputs[at] = classOutputs[rowClass];
      errors[at] = errorOf(slope, outputs[at], targets[at]);
      weightedError += outputs[at] * errors[at];
    }
    for (let k = 0; k < rows; k++) {
      const at = n * rows + k;
      if (slope === "chained") slopes[at] = chainedSlope(outputs[at], errors[at], weightedError, rows);
      else if (slope === "doubled") slopes[at] = 2 * errors[at];
      else slopes[at] = errors[at];
    }
  }
  return { scores, targets, outputs, errors, slopes };
}

/** @param {Float64Array} values One point's scores, which are replaced by its probabilities. */
function applySoftmax(values) {
  // Subtracting the highest score prevents overflow.
  let highest = -Infinity;
  for (let c = 0; c < values.length; c++) highest = Math.max(highest, values[c]);
  let total = 0;
  for (let c = 0; c < values.length; c++) {
    values[c] = Math.exp(values[c] - highest);
    total += values[c];
  }
  for (let c = 0; c < values.length; c++) values[c] /= total;
}

/** @type {(slope: string, output: number, target: number) => number} */
function errorOf(slope, output, target) {
  if (slope === "hinge") return Math.max(0, 1 - target * output);
  return output - target;
}

/**
 * The slope of ‖y − t‖² in one score, taken back through the softmax. `weightedError` is Σ_k y_k (y_k − t_k).
 * @type {(output: number, error: number, weightedError: number, rows: number) => number}
 */
function chainedSlope(output, error, weightedError, rows) {
  // One row stands for two classes, and the first class's error adds as much again.
  if (rows === 1) return 4 * error * output * (1 - output);
  return 2 * output * (error - weightedError);
}

/**
 * The gradient that a step followed in one row of weights: the sum or the mean of its parts.
 * `sizes` sums the absolute values that went into it, from which its rounding error follows.
 * @param {Run} run
 * @param {RunState} state One with a visit.
 * @param {number} k
 */
export function gradientOf(run, { row, before, visit }, k) {
  if (!before || !visit?.responses) throw new Error("The start has no gradient.");
  const { descent } = run.spec;
  const { phi, own, index } = run.training;
  const points = own.length;
  const terms = visit.phi.length;
  const isStochastic = Boolean(descent.order);

  const visitedSlope = visit.responses.slopes[k];
  const share = visit.phi.map((feature) => visitedSlope * feature);

  const stepsPerEpoch = isStochastic ? points : 1;
  const penalty = before[k].map((weight, j) => {
    if (!run.isPenalised(j)) return 0;
    return (descent.l2 * weight) / stepsPerEpoch;
  });

  // |w| has no slope at 0, so the trace says which one the step took.
  const l1Penalty = share.map((_, j) => (run.subgradients ? descent.l1 * run.subgradients[row][k][j] : 0));

  const others = share.map(() => 0);
  const sizes = share.map((part, j) => Math.abs(part) + Math.abs(penalty[j]) + Math.abs(l1Penalty[j]));
  if (!isStochastic) {
    const { slopes } = run.responsesAt(before);
    for (let n = 0; n < points; n++) {
      if (index[n] === visit.index) continue;
      const slope = slopes[n * before.length + k];
      for (let j = 0; j < terms; j++) {
        const part = slope * phi[n * terms + j];
        others[j] += part;
        sizes[j] += Math.abs(part);
      }
    }
  }

  const divisor = descent.averaged ? points : 1;
  const total = share.map((part, j) => (part + others[j] + penalty[j] + l1Penalty[j]) / divisor);
  return { share, others, penalty, l1Penalty, total, sizes };
}

/**
 * The columns of Newton's H that belong to row k of the weights: Σ y_k (δ_kl − y_l) φφᵀ for each row l, plus the penalty's.
 * @type {(run: Run, weights: number[][], k: number) => number[][]}
 */
function hessianOf(run, weights, k) {
  const { phi, own } = run.training;
  const { outputs } = run.responsesAt(weights);
  const rows = weights.length;
  const terms = weights[0].length;
  const matrix = [];
  for (let l = 0; l < rows; l++) {
    const delta = l === k ? 1 : 0;
    for (let i = 0; i < terms; i++) {
      const sums = new Array(terms).fill(0);
      if (l === k && run.isPenalised(i)) sums[i] = run.spec.descent.l2;
      for (let n = 0; n < own.length; n++) {
        const curvature = outputs[n * rows + k] * (delta - outputs[n * rows + l]);
        const factor = curvature * phi[n * terms + i];
        for (let j = 0; j < terms; j++) sums[j] += factor * phi[n * terms + j];
      }
      matrix.push(sums);
    }
  }
  return matrix;
}

/**
 * The matrix that turned a step's gradient into its direction, as far as it bears on one row of weights.
 * @type {(run: Run, state: RunState, k: number) => number[][]}
 */
export function matrixOf(run, { row, before, weights }, k) {
  const { preconditioner, matrices } = run.spec.descent;
  if (preconditioner) return preconditioner;
  const recorded = matrices?.[row][k];
  if (recorded) return recorded;
  return hessianOf(run, before ?? weights, k);
}

/**
 * What a step's direction was multiplied by: the learning rate, or the share that a search chose.
 * @type {(run: Run, state: RunState, k: number) => number}
 */
export function sizeOf({ spec }, { row }, k) {
  return spec.descent.sizes?.[row][k] ?? spec.rate;
}

/**
 * The d of w ← w − size × d, read off the trace. A step without a size has none.
 * @type {(run: Run, state: RunState, k: number) => number[] | null}
 */
export function directionOf(run, state, k) {
  const size = sizeOf(run, state, k);
  if (!size || !state.before) return null;
  const after = state.weights[k];
  return state.before[k].map((old, j) => (old - after[j]) / size);
}
