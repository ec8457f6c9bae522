// A perceptron's update as arrows, head to tail: the old w, η t φ, and their sum. The bias has no direction.
//
// On a sparse board they start at the origin, in the board's own units, so that φ is the point's own position.
// Where they would be lost in a crowd, or would not fit, they are drawn in an inset.

import { rateName } from "./words.js";

/** @import { Plot } from "../plot/plot.js" */
/** @import { Colour, Spec } from "../types.js" */
/** @import { RunState, Run } from "./run.js" */

/**
 * Two tips, in pixels right and down from the foot of the arrows.
 * @typedef {{old: number[], now: number[], name: string, change: string, colour: Colour}} Triangle
 *
 * A box in pixels, with a square of the given side for each triangle.
 * @typedef {{left: number, top: number, right: number, bottom: number, side: number, columns: number}} Inset
 */

const SPARSE_POINTS = 40;
// In pixels.
const SHORTEST_ARROW = 45;
const INSET = { side: 160, smallest: 80, padding: 30, margin: 6 };
const LABEL_GAP = 13;

/**
 * @param {Plot} board
 * @param {Run} run
 * @param {RunState} state
 * @returns {Spec[]}
 */
export function updateArrows(board, run, { weights, before, visit }) {
  if (!visit) return [];
  const { projection } = board;
  const { scale } = board.stage.theme;
  const { units } = projection;
  const { basis } = run.spec.field;
  /** @param {number[]} w At right angles to its boundary on the screen, whatever the scales of the axes. */
  const tip = (w) =>
    [1, -1].map(
      (sign, axis) =>
        (sign * w[axis + 1 - run.spec.firstWeight] * units[axis]) / (basis?.scale[axis] ?? 1) / units[0] ** 2,
    );
  /** @type {(k: number, change: string, colour: Colour) => Triangle} */
  const triangle = (k, change, colour) => {
    const [old, now] = [tip((before ?? weights)[k]), tip(weights[k])];
    return { old, now, name: run.symbols.weight, change: before ? change : "", colour };
  };
  const rate = rateName(run);
  const binary = weights.length === 1;
  const triangles = binary
    ? [triangle(0, `${rate} ${run.symbols.label} φ`, "ink")]
    : [
        triangle(visit.own, `+${rate} φ`, run.classes[visit.own]),
        triangle(visit.rival, `−${rate} φ`, run.classes[visit.rival]),
      ];

  const origin = projection.pixels([0, 0]);
  const tips = [[0, 0], triangles[0].old, triangles[0].now];
  const inView = tips.every(([x, y]) => {
    /** @type {[number, number]} */
    const pixel = [origin[0] + x, origin[1] + y];
    return String(projection.clamp(pixel)) === String(pixel);
  });
  const legible = Math.max(...tips.map((part) => Math.hypot(...part))) > SHORTEST_ARROW;
  const plain = binary && !basis && units[0] === units[1];
  if (plain && inView && legible && run.points.id.length <= SPARSE_POINTS) {
    return arrows(board, origin, triangles[0]);
  }
  const side = Math.min(
    Math.max(INSET.side * scale, projection.area.height / 4),
    projection.area.width / (binary ? 2.7 : 3.3),
  );
  const inset = emptiestInset(
    board,
    run,
    [run.points.x[visit.index], run.points.y[visit.index]],
    triangles.length,
    side,
  );
  const { left, top, right, bottom } = inset;
  const places = [left, right, right, left].map((x, i) => projection.place([x, i < 2 ? top : bottom]));
  return [
    { type: "path", places, colour: "paper", fill: 0.85, width: 0, above: true },
    { type: "path", places, colour: "muted", width: 1, opacity: 0.5, closed: true, above: true },
    ...triangles.flatMap((each, i) =>
      fitted(board, inset.columns > 1 ? [left + i * inset.side, top] : [left, top + i * inset.side], inset.side, each),
    ),
  ];
}

/**
 * The corner, shape and size that hide the fewest points, and never the one under test.
 * @type {(board: Plot, run: Run, tested: number[], count: number, fullSide: number) => Inset}
 */
function emptiestInset(board, { points }, tested, count, fullSide) {
  const { projection } = board;
  const { scale } = board.stage.theme;
  const { area } = projection;
  const sides = [fullSide, Math.min(fullSide, Math.max(0.75 * fullSide, INSET.smallest * scale))];
  const insets = sides.flatMap((side) =>
    [...new Set([count, 1])].flatMap((columns) => {
      const [width, height] = [side * columns, (side * count) / columns];
      const lefts = [area.left + INSET.margin, area.left + area.width - width - INSET.margin];
      const tops = [area.top + INSET.margin, area.top + area.height - height - INSET.margin];
      return tops.flatMap((top) =>
        lefts.map((left) => ({ left, top, right: left + width, bottom: top + height, side, columns })),
      );
    }),
  );
  const pixels = points.x.map((x, i) => projection.pixels([x, points.y[i]]));
  const hidden = insets.map(({ left, top, right, bottom }) => {
    /** @type {(pixel: number[], gap: number) => boolean} */
    const covers = ([x, y], gap) => x > left - gap && x < right + gap && y > top - gap && y < bottom + gap;
    if (top < area.top || bottom > area.top + area.height) return Infinity;
    if (covers(projection.pixels([tested[0], tested[1]]), LABEL_GAP)) return pixels.length + 1;
    return pixels.filter((pixel) => covers(pixel, INSET.margin)).length;
  });
  return insets[hidden.indexOf(Math.min(...hidden))];
}

/** @type {(board: Plot, corner: number[], side: number, triangle: Triangle) => Spec[]} */
function fitted(board, [left, top], side, triangle) {
  const ranges = [0, 1].map((axis) => [0, triangle.old[axis], triangle.now[axis]].sort((a, b) => a - b));
  const extent = Math.max(...ranges.map((range) => range[2] - range[0]));
  const stretch = extent && (side * (1 - (2 * INSET.padding) / INSET.side)) / extent;
  const foot = [left, top].map((edge, axis) => edge + (side - stretch * (ranges[axis][0] + ranges[axis][2])) / 2);
  const [old, now] = [triangle.old, triangle.now].map((tip) => tip.map((part) => stretch * part));
  return arrows(board, foot, { ...triangle, old, now }, [left, left + side]);
}

/** @type {(board: Plot, foot: number[], triangle: Triangle, labelsBetween?: number[]) => Spec[]} */
function arrows(board, foot, { old, now, name, change, colour }, [left, right] = [-Infinity, Infinity]) {
  const { projection } = board;
  const { scale } = board.stage.theme;
  /** @type {(x: number, y: number) => number[]} */
  const place = (x, y) => projection.place([foot[0] + x, foot[1] + y]);
  /** @type {(from: number[], to: number[], text: string, colour: Colour, side: number, along: number) => Spec[]} */
  const arrow = ([x0, y0], [x1, y1], text, colour, side, along) => {
    const [dx, dy] = [x1 - x0, y1 - y0];
    const length = Math.hypot(dx, dy);
    if (length < 1) return [];
    const offset = [(-side * dy * (LABEL_GAP + 2.5 * text.length)) / length, (side * dx * LABEL_GAP) / length];
    const [anchor, halfWidth] = [foot[0] + x0 + along * dx, 4 * text.length * scale];
    const centre = Math.min(Math.max(anchor + offset[0] * scale, left + halfWidth), right - halfWidth);
    offset[0] = (centre - anchor) / scale;
    return [
      { type: "arrow", start: place(x0, y0), end: place(x1, y1), label: "", colour, width: 3, above: true },
      { type: "label", place: place(x0 + along * dx, y0 + along * dy), offset, text, colour, above: true },
    ];
  };
  if (!change) return arrow([0, 0], now, name, colour, 1, 0.5);
  // Each label lies beside its arrow, outside the triangle.
  const outside = old[0] * now[1] - old[1] * now[0] < 0 ? -1 : 1;
  const marks = [
    ...arrow([0, 0], old, `old ${name}`, "muted", -outside, 0.3),
    ...arrow([0, 0], now, `new ${name}`, colour, outside, 0.45),
    ...arrow(old, now, change, "accent", -outside, 0.5),
  ];
  return marks.sort((a, b) => a.type.localeCompare(b.type));
}
