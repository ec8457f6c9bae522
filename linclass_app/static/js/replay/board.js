// What a step lays over the board: its regions, the old boundary, the point under test and the update as arrows.

import { figure } from "../markup.js";
import { Projection } from "../plot/viewport.js";
import { keptWeights } from "./words.js";

/** @import { Plot } from "../plot/plot.js" */
/** @import { Spec } from "../types.js" */
/** @import { Moment, Run } from "./run.js" */

// The least room, as a share of the board, that arrows need around the origin to start from there.
const ROOM_FOR_ARROWS = 0.25;
const LABEL_GAP = 15;

/**
 * @param {Plot} board
 * @param {Run} run
 * @param {Moment} moment
 * @param {number[]} wrong
 * @param {{ghost: boolean, arrows: boolean, ended: boolean}} looks
 */
export function boardAt(board, run, moment, wrong, looks) {
  const field = run.field(moment.weights);
  const ghost = looks.ghost && moment.before && run.field(moment.before);
  const marks = spotlight(moment);
  if (ghost) marks.push({ type: "boundary", field: ghost, colour: "muted", dashed: true, width: 2 });
  if (looks.ended && keptWeights(run))
    marks.push({ type: "boundary", field: run.spec.field, colour: "good", width: 3 });
  const { basis } = run.spec.field;
  // With any other basis, w has no direction on the board.
  if (!basis || basis.exponents?.length === 2) {
    if (looks.arrows && moment.visit) {
      const projection = new Projection(board.viewport.box, board.projection.area, board.spec.equal);
      marks.push(...updateArrows(projection, run, moment));
    } else if (field && moment.weights.length === 1) marks.push(normal(moment.weights[0], basis));
  }
  return { field, marks, wrong: field ? wrong : [] };
}

/**
 * A halo on the point under test: red for a mistake, green otherwise.
 * @param {Moment} moment
 * @returns {Spec[]}
 */
export function spotlight({ visit, before }) {
  if (!visit) return [];
  const halo = { type: "dots", places: [visit.place], colour: before ? "bad" : "good" };
  const rings = [16, 17].map((radius) => ({ ...halo, radius, hollow: true, above: true }));
  return [{ ...halo, radius: 17, opacity: 0.3 }, ...rings];
}

/** @type {(weights: number[], basis: Spec | null) => Spec} */
function normal([bias, ...slopes], basis) {
  const [w1, w2] = slopes.map((slope, axis) => slope / (basis?.scale[axis] ?? 1));
  const weights = [bias - (basis ? w1 * basis.shift[0] + w2 * basis.shift[1] : 0), w1, w2];
  return { type: "normal", weights, label: "w", above: true };
}

/**
 * The old w, the update and their sum, without the bias, head to tail.
 * @param {Projection} projection
 * @param {Run} run
 * @param {Moment} moment
 * @returns {Spec[]}
 */
function updateArrows({ window, units, area }, run, { weights, before, visit }) {
  if (!visit) return [];
  const { basis } = run.spec.field;
  const rows = weights.length === 1 ? [0] : [visit.own, visit.rival];
  const shortSide = Math.min(area.width, area.height);
  /** @param {number[]} place In pixels, to the nearest edge. */
  const roomAround = (place) =>
    Math.min(...window.map((edge, i) => ((i % 2 ? 1 : -1) * (edge - place[i >> 1])) / units[i >> 1]));
  const centre = [0, 2].map((i) => (window[i] + window[i + 1]) / 2);
  const origin = roomAround([0, 0]) > ROOM_FOR_ARROWS * shortSide ? [0, 0] : centre;

  /** @param {number[]} w In pixels, right and up, at right angles to its boundary whatever the scales of the axes. */
  const direction = (w) => [0, 1].map((axis) => (w[axis + 1] / (basis?.scale[axis] ?? 1)) * units[axis]);
  const reach = Math.max(...rows.flatMap((k) => [weights[k], (before ?? weights)[k]].flatMap(direction)).map(Math.abs));
  if (!reach) return [];
  const fitting = (0.88 * roomAround(origin)) / reach;
  // On plain, equal axes the arrows are in the board's own units, halved or doubled until they fit.
  const plain = !basis && units[0] === units[1];
  const scale = Math.min(2 ** Math.floor(Math.log2(fitting * units[0] ** 2)), 1 / run.spec.rate);
  const stretch = plain ? scale / units[0] ** 2 : fitting;
  /** @param {number[]} w */
  const tip = (w) => direction(w).map((part) => stretch * part);
  /** @param {number[]} pixels */
  const place = (pixels) => pixels.map((part, axis) => origin[axis] + part * units[axis]);

  const marks = rows.flatMap((k) => {
    const [old, now] = [(before ?? weights)[k], weights[k]].map(tip);
    const colour = weights.length === 1 ? "ink" : run.classes[k];
    const side = old[0] * now[1] - old[1] * now[0] < 0 ? -1 : 1;
    /** @type {(from: number[], to: number[], text: string, colour: string | number, side: number) => Spec[]} */
    const arrow = (from, to, text, colour, side) => {
      const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
      const length = Math.hypot(dx, dy);
      if (length < 1) return [];
      // Beside the arrow, outside the triangle.
      const offset = [(-side * dy * (LABEL_GAP + 2.5 * text.length)) / length, (-side * dx * LABEL_GAP) / length];
      const middle = place([from[0] + 0.6 * dx, from[1] + 0.6 * dy]);
      return [
        { type: "arrow", start: place(from), end: place(to), label: "", colour, width: 3, above: true },
        { type: "label", place: middle, offset, text, colour, above: true },
      ];
    };
    if (!before) return arrow([0, 0], now, "w", colour, 1);
    const change = weights.length === 1 ? "η t φ" : k === visit.own ? "+η φ" : "−η φ";
    const first = !old.some(Boolean);
    return [
      ...arrow([0, 0], old, weights.length === 1 ? "old w" : "", "muted", -side),
      ...arrow([0, 0], now, "new w", colour, side),
      ...arrow(old, now, change, "accent", first ? -1 : -side),
    ];
  });
  const note = !plain ? "arrows not to scale" : scale === 1 ? "" : `arrows × ${figure(scale)}`;
  const corner = { type: "label", place: [window[1], window[3]], offset: [0, 14], colour: "muted", above: true };
  return [...marks.sort((a, b) => a.type.localeCompare(b.type)), { ...corner, text: note }];
}
