// What an answer key says at each position of a timeline.

import { featuresOf } from "../connection/table.js";
import { cellsOf, Columns } from "./columns.js";
import { subscript } from "./words.js";

/** @import { Some } from "./columns.js" */
/** @import { Run } from "./run.js" */
/** @import { Timeline } from "./timeline.js" */

/** @param {number} value On paper, 0.1 + 0.2 is not 0.30000000000000004. */
function asOnPaper(value) {
  const short = Number(value.toPrecision(10));
  return Math.abs(short - value) <= 1e-14 * Math.abs(value) ? short : value;
}

/** @type {(run: Run, all: Columns) => Some[]} */
function worked({ spec: { updates, descent }, classes }, all) {
  /** @type {Some[]} */
  const point = [[["point"], (_, { index }) => [index + 1]], all.coordinates];
  if (classes.length > 2) point.push(all.label);
  if (updates) return [...point, all.test, [["verdict"], ({ before }) => [before ? "mistake" : "correct"]]];
  if (!descent) return [];
  if (descent.order) return [...point, ...all.responses];
  // The gradient that a solver gives cannot be worked out by hand.
  return [...(descent.gradients ? [] : [all.gradient("gradient")]), ...(descent.sizes ? [all.size] : [])];
}

/**
 * @param {Timeline} timeline
 * @param {import("../types.js").SceneDocument} document
 * @returns {{head: string[], weights: number, at: (position: number) => (string | number)[]}}
 */
export function keyRows(timeline, document) {
  const { run, byVisit } = timeline;
  const { updates, descent } = run.spec;
  const axes = run.spec.width > 2 ? featuresOf(document).map((column) => document.axes[column]) : ["x₁", "x₂"];
  const all = new Columns(run, { classes: document.classes, axes, score: "score", index: subscript });
  const columns = worked(run, all);
  if ((updates ?? descent)?.order) columns.unshift([["epoch"], ({ epoch }) => [epoch]]);
  const { weights } = all;
  return {
    head: [byVisit ? "visit" : updates ? "update" : "step", ...columns.flatMap(([names]) => names), ...weights],
    weights: weights.length,
    at(position) {
      const state = timeline.at(position);
      const cells = [timeline.count(position), ...cellsOf(columns, state), ...run.tidied(state.weights).flat()];
      return cells.map((cell) => (typeof cell === "number" ? asOnPaper(cell) : cell));
    },
  };
}
