// Each mark of a plot as a name and a few places. plot/marks.js draws the same marks.

import { boundaryRuns } from "../plot/fields.js";
import { visibleLine } from "../plot/marks.js";
import { className, colourWords, spread } from "./words.js";

/** @import { Plot } from "../plot/plot.js" */
/** @import { Place, Spec } from "../types.js" */
/** @typedef {{kind: string, places: number[][]}} Shape */

const MOST_ON_A_CURVE = 21;

/** @type {(flat: number[]) => Place[]} */
const pairs = (flat) => Array.from({ length: flat.length / 2 }, (_, i) => [flat[2 * i], flat[2 * i + 1]]);

/** @type {(plot: Plot, places: number[][]) => number[][]} */
function inView({ projection }, places) {
  const [left, right, bottom, top] = projection.window;
  return places.filter(([x, y]) => x >= left && x <= right && y >= bottom && y <= top);
}

/** @type {(plot: Plot, pixels: number[]) => number[][]} */
const placesAt = (plot, pixels) => pairs(pixels).map((pixel) => plot.projection.place(pixel));

/** @type {(plot: Plot, kind: string, weights: number[]) => Shape[]} By its two ends at the plot's edges. */
function straight(plot, kind, weights) {
  const ends = visibleLine(plot.projection, weights);
  return ends ? [{ kind, places: placesAt(plot, ends).sort((a, b) => a[0] - b[0] || a[1] - b[1]) }] : [];
}

/** @type {(plot: Plot, places: number[][]) => number[][]} It keeps the highest place and the lowest. */
function thinned(plot, places) {
  if (places.length <= MOST_ON_A_CURVE) return places;
  const seen = inView(plot, places);
  const byHeight = seen.toSorted((a, b) => a[1] - b[1]);
  const kept = new Set([...spread(seen, MOST_ON_A_CURVE), byHeight[0], byHeight.at(-1)]);
  return seen.filter((place) => kept.has(place));
}

/** @type {(field: Spec | null) => boolean} Whether its boundary is one straight line. */
export const isStraight = (field) => field?.kind === "weights" && field.weights.length === 1 && !field.basis;

/** @type {(plot: Plot, field: Spec) => Shape[]} */
export function boundaries(plot, field) {
  if (isStraight(field)) {
    const [bias, ...slopes] = field.weights[0];
    return straight(plot, "boundary", [bias - field.cut, ...slopes]);
  }
  return boundaryRuns(plot.projection, field, true).map((run) => ({
    kind: "boundary",
    places: thinned(plot, placesAt(plot, run)),
  }));
}

/** @type {(plot: Plot, weights: number[]) => string} Where an arrow that stands on a line points, as on a clock. */
function direction({ projection: { units } }, [, w1, w2]) {
  const hour = Math.round((6 * Math.atan2(w1 * units[0], w2 * units[1])) / Math.PI);
  return `${((hour + 11) % 12) + 1} o'clock`;
}

/** @type {(kind: string) => (plot: Plot, mark: Spec) => Shape[]} */
const atOnePlace = (kind) => (_, mark) => [{ kind, places: [mark.place] }];

/** @type {(plot: Plot, mark: Spec) => Shape[]} For a type of mark that has no entry below. */
const anyShape = (plot, { type, place, places = [place] }) => [
  { kind: type, places: thinned(plot, places.filter(Boolean)) },
];

/** @type {Record<string, (plot: Plot, mark: Spec) => Shape[]>} */
const SHAPES = {
  path: (plot, { places, fill, closed }) => [
    { kind: fill || closed ? "outline" : "line", places: thinned(plot, pairs(places.flat())) },
  ],
  segments: (_, { ends }) => ends.map((/** @type {number[]} */ each) => ({ kind: "line", places: pairs(each) })),
  arrow: (_, { start, end }) => [{ kind: "arrow", places: [start, end] }],
  boundary: (plot, { field }) => boundaries(plot, field),
  shade: (plot, { field }) => boundaries(plot, field).map((each) => ({ ...each, kind: "edge of a shaded region" })),
  line: (plot, { weights }) => straight(plot, "line", weights),
  lines: (plot, { weights }) => weights.flatMap((/** @type {number[]} */ each) => straight(plot, "line", each)),
  normal: (plot, { weights }) => straight(plot, `arrow to ${direction(plot, weights)}, on the line`, weights),
  dots: (plot, { places, hollow }) =>
    inView(plot, pairs(places.flat())).map((place) => ({ kind: hollow ? "ring" : "dot", places: [place] })),
  markers: (plot, { places, labels }) =>
    pairs(places.flat()).map((place, i) => ({
      kind: `marker of class ${className(plot.stage, labels[i])}`,
      places: inView(plot, [place]),
    })),
  label: atOnePlace("label"),
  handle: atOnePlace("handle"),
};

/**
 * @param {Plot} plot
 * @param {Spec[]} marks Those in the paper's colour only cover others, and are left out.
 * @returns {{name: string, places: number[][]}[]}
 */
export function namedShapes(plot, marks) {
  return marks
    .filter(({ colour, opacity }) => colour !== "paper" && opacity !== 0)
    .flatMap((mark) => {
      const words = mark.meaning ?? (mark.text || (typeof mark.label === "string" && mark.label));
      const look = [mark.dashed && "dashed", colourWords(plot.stage, mark.colour)];
      return (SHAPES[mark.type] ?? anyShape)(plot, mark).map(({ kind, places }) => {
        const shape = [...look, kind].filter(Boolean).join(" ");
        return { name: words ? `${words}: ${shape}` : shape, places };
      });
    })
    .filter(({ places }) => places.length);
}
