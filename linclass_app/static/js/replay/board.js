// What a step lays over the board: its regions, the old boundary, the point under test and the update as arrows.

import { planeOf } from "../connection/plane.js";
import { features, predict, probability, scores } from "../plot/scores.js";
import { updateArrows } from "./arrows.js";
import { GHOST, KEPT, stepOnView } from "./on_view.js";
import { keptWeights } from "./words.js";

/** @import { Plot } from "../plot/plot.js" */
/** @import { Spec } from "../types.js" */
/** @import { RunState, Run } from "./run.js" */

/**
 * @param {Plot} board
 * @param {Run} run
 * @param {RunState} state
 * @param {number[]} wrong
 * @param {{ghost: boolean, arrows: boolean, normal: boolean, ended: boolean}} options
 */
export function boardAt(board, run, state, wrong, options) {
  /** @type {Spec[]} */
  const sent = board.sent.marks;
  const staying = sent.filter((mark) => mark.stays);
  const marks = spotlight(board.sent, run, state);
  if (run.spec.view) {
    const step = stepOnView(board.sent, run, state, wrong, options);
    return { ...step, marks: [...marks, ...step.marks, ...staying] };
  }
  const field = run.field(state.weights);
  const ghost = options.ghost && state.before && run.field(state.before);
  if (ghost) marks.push({ type: "boundary", field: ghost, ...GHOST });
  if (options.ended && keptWeights(run)) marks.push({ type: "boundary", field: run.spec.field, ...KEPT });
  const { basis } = run.spec.field;
  // With one feature, or any other basis, w has no direction on the board.
  if (!basis || (run.spec.width === 2 && basis.exponents?.length === 2)) {
    if (options.arrows && state.visit && run.spec.updates) {
      marks.push(...updateArrows(board, run, state));
    } else if (options.normal && field && state.weights.length === 1) marks.push(normal(field.weights[0], basis, run));
  }
  const classes = board.stage.session.document?.classes.length ?? 2;
  if (field) marks.push(...sent.filter((mark) => "of" in mark).map((curve) => redrawn(curve, field, classes)));
  marks.push(...staying);
  return { field, marks, wrong: field ? wrong : null };
}

/** @type {(curve: Spec, field: Spec, classes: number) => Spec} One feature's fitted curve, for other weights. */
function redrawn(curve, field, classes) {
  /** @param {number} x */
  const height = (x) => {
    if (typeof curve.of === "number")
      return probability(field, scores(field, features(field.basis, x, 0)), 0, curve.of);
    const { label, score } = predict(field, x, 0);
    if (curve.of === "class") return label / (classes - 1);
    return Math.max(-50, Math.min(50, curve.of === "output" ? score : (score + 1) / 2));
  };
  return { ...curve, places: curve.places.map((/** @type {number[]} */ [x]) => [x, height(x)]) };
}

/**
 * The point under test, lifted out of the crowd: red for a mistake and green otherwise, where that decides the step.
 * @param {Spec} sent The board, as the engine drew it.
 * @param {Run} run
 * @param {RunState} state
 * @returns {Spec[]}
 */
export function spotlight({ view }, { points }, { visit, before }) {
  if (!visit) return [];
  let place = [points.x[visit.index], points.y[visit.index]];
  if (view) place = planeOf(view).place(visit.x, [...visit.x.keys()]);
  const spot = {
    type: "dots",
    places: [place],
    colour: visit.responses ? "accent" : before ? "bad" : "good",
    above: true,
  };
  return [
    { ...spot, radius: 22, opacity: 0.25 },
    { ...spot, radius: 14 },
    { ...spot, radius: 11, colour: "paper" },
    { ...spot, type: "markers", labels: [visit.label] },
  ];
}

/** @type {(weights: number[], basis: Spec | null, run: Run) => Spec} */
function normal([bias, ...slopes], basis, { cut, symbols }) {
  const [w1, w2] = slopes.map((slope, axis) => slope / (basis?.scale[axis] ?? 1));
  const weights = [bias - cut - (basis ? w1 * basis.shift[0] + w2 * basis.shift[1] : 0), w1, w2];
  return { type: "normal", weights, label: symbols.weight };
}
