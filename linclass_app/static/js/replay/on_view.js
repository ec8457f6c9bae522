// A step of a run on a board of many features. The view is the final classifier's, and holds still.

import { planeOf } from "../connection/plane.js";
import { polynomialsOn } from "./basis.js";
import { isZero, sum } from "./rows.js";
import { surfaces } from "./surfaces.js";
import { keptWeights } from "./words.js";

/** @import { Spec } from "../types.js" */
/** @import { RunState, Run } from "./run.js" */

export const GHOST = { colour: "muted", dashed: true, width: 2 };
export const KEPT = { colour: "good", width: 3 };
// As in linclass_app/stage/views/solid.py.
const SURFACE = { colour: "accent", width: 2, fill: 0.18 };

/** @type {WeakMap<Spec, {basis: Spec} & ReturnType<polynomialsOn>>} For each view of the board. */
const known = new WeakMap();

/**
 * @param {Spec} sent The board, as the engine drew it.
 * @param {Run} run
 * @param {RunState} state
 * @param {number[]} wrong
 * @param {{ghost: boolean, ended: boolean}} options
 * @returns {Spec & {marks: Spec[]}}
 */
export function stepOnView(sent, run, { row, weights, before }, wrong, { ghost, ended }) {
  const { view, basis, keepsLast } = run.spec;
  const isFinal = keepsLast && row === run.lastRow;
  // What the engine says of a hovered point is about the final classifier.
  const words = isFinal ? {} : { caption: view.caption, axes: view.axes, probe: null };
  if (isZero(weights)) return { ...words, caption: view.captionAtZero, field: null, marks: [], wrong: null };
  if (basis.kind === "gaussian") return isFinal ? { marks: [] } : { ...words, field: null, marks: [], wrong };

  const marks = [];
  if (ghost && before && !isZero(before)) marks.push(...boundaries(sent, run, before, GHOST));
  if (view.box) marks.push(...boundaries(sent, run, weights, SURFACE));
  if (ended && keptWeights(run)) marks.push(...keptBoundaries(sent));
  return { ...words, field: view.box ? null : slice(sent, run, weights), marks, wrong };
}

/** @type {(sent: Spec, run: Run, weights: number[][], pen: Spec) => Spec[]} */
function boundaries(sent, run, weights, pen) {
  if (!run.spec.view.box) return [{ type: "boundary", field: slice(sent, run, weights), ...pen }];
  const plane = planeOf(sent.view);
  return surfaces(run, weights).map((corners) => {
    return { type: "path", places: corners.map((corner) => plane.place(corner, [0, 1, 2])), closed: true, ...pen };
  });
}

/** @type {(sent: Spec) => Spec[]} The engine drew the final classifier as regions, or in 3-D as filled surfaces. */
function keptBoundaries({ field, marks }) {
  if (field) return [{ type: "boundary", field, ...KEPT }];
  const filled = marks.filter((/** @type {Spec} */ mark) => mark.fill && !mark.stays);
  return filled.map((/** @type {Spec} */ mark) => ({ ...mark, fill: 0, ...KEPT }));
}

/** @type {(sent: Spec, run: Run, weights: number[][]) => Spec} The regions of some weights in the board's plane. */
function slice(sent, run, weights) {
  const { basis, view } = run.spec;
  let found = known.get(sent.view);
  if (!found || found.basis !== basis) {
    found = { basis, ...polynomialsOn(basis, planeOf(sent.view)) };
    known.set(sent.view, found);
  }
  const { exponents, terms } = found;
  const rows = run.withBias(weights).map((row) => exponents.map((_, i) => sum(row.map((w, j) => w * terms[j][i]))));
  const curved = { kind: "polynomial", exponents: exponents.slice(1), shift: [0, 0], scale: [1, 1] };
  const field = { kind: "weights", basis: exponents.length > 3 ? curved : null, cut: run.cut, shaded: true };
  if (!view.among.length) return { ...field, weights: rows, classes: run.classes, probabilistic: view.probabilistic };
  const shown = view.among.map((/** @type {number} */ label) => rows[run.classes.indexOf(label)]);
  return { ...field, weights: shown, classes: view.among, probabilistic: false, isPartial: true };
}
