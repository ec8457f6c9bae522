// Fields: what fills a plot's background. linclass_app/stage/fields.py describes the three kinds.

import { bytes } from "../browser/base64.js";
import { encloses, outlines } from "./outlines.js";
import { features, probability, scores, winner } from "./scores.js";

/** @import { Box, Spec } from "../types.js" */
/** @import { Painter } from "./painter.js" */
/** @import { Projection } from "./viewport.js" */

/**
 * @typedef {object} Traced
 * @property {Box} box Where the outermost nodes lie.
 * @property {number} columns
 * @property {number} rows
 * @property {Map<number, number[][]>} regions Outlines by class, in columns and rows.
 * @property {ArrayLike<number> | null} certainty From 0 (a guess) to 255 at each node.
 */

const AMBIGUOUS = 255;
const CELL_PIXELS = 6;
const MOST_CELLS_ACROSS = 130;
const MOST_BASES_KEPT = 8;

/** @type {Map<string, Float64Array>} φ at every node, which stays the same all through a replay. */
const nodeFeatures = new Map();
/** @type {WeakMap<Spec, {window: string, traced: Traced}>} */
const traces = new WeakMap();
// Scratch paper: nothing on it is needed after the call that draws it.
const veil = document.createElement("canvas");

/** @type {(basis: Spec | null, box: Box, columns: number, rows: number) => Float64Array} */
function featuresOnGrid(basis, box, columns, rows) {
  const key = JSON.stringify([basis, box, columns, rows]);
  let phi = nodeFeatures.get(key);
  if (phi) return phi;
  // A basis that is a product of one factor for each axis needs each factor once a row or column, not once a node.
  const [x0, y0] = basis?.kind === "polynomial" ? [0, 1].map((i) => basis.shift[i] + basis.scale[i]) : [1, 1];
  /** @type {(axis: number, count: number) => number[][]} */
  const factors = (axis, count) =>
    Array.from({ length: count }, (_, i) => {
      const value = box[2 * axis] + ((box[2 * axis + 1] - box[2 * axis]) * i) / (count - 1);
      const flattened =
        basis?.kind === "gaussian" ? { ...basis, widths: basis.widths.with(1 - axis, Infinity) } : basis;
      return axis ? features(flattened, x0, value) : features(flattened, value, y0);
    });
  const [across, up] = [factors(0, columns), factors(1, rows)];
  const size = across[0].length;
  phi = new Float64Array(columns * rows * size);
  let at = 0;
  for (const row of up) for (const column of across) for (let j = 0; j < size; j++) phi[at++] = column[j] * row[j];
  if (nodeFeatures.size >= MOST_BASES_KEPT) nodeFeatures.clear();
  nodeFeatures.set(key, phi);
  return phi;
}

/** @type {(field: Spec, projection: Projection) => Traced} */
function traceWeights(field, { window, area, units }) {
  const cell = Math.max(CELL_PIXELS, area.width / MOST_CELLS_ACROSS);
  const [columns, rows] = [area.width, area.height].map((size) => Math.ceil(size / cell) + 3);
  // One cell beyond the window, so that the outlines' own border is out of sight.
  const box = /** @type {Box} */ (window.map((edge, i) => edge + (i % 2 ? cell : -cell) * units[i >> 1]));
  const all = scores(field, featuresOnGrid(field.basis, box, columns, rows));
  const classes = field.classes.length;
  const best = new Uint8Array(columns * rows);
  const certainty = field.shaded && field.probabilistic ? new Uint8ClampedArray(best.length) : null;
  for (let node = 0; node < best.length; node++) {
    best[node] = winner(all, node * classes, classes);
    if (certainty)
      certainty[node] = (255 * (classes * probability(field, all, node * classes, best[node]) - 1)) / (classes - 1);
  }
  const regions = outlines(columns, rows, best, (from, to) => {
    const [lead, lag] = [from, to].map((node) => all[node * classes + best[from]] - all[node * classes + best[to]]);
    return lead / (lead - lag) || 0;
  });
  return {
    box,
    columns,
    rows,
    certainty,
    regions: new Map([...regions].map(([k, loops]) => [field.classes[k], loops])),
  };
}

/** @type {(field: Spec) => Traced} */
function traceGrid({ box, columns, rows, ...field }) {
  const [labels, crossings] = [bytes(field.labels), bytes(field.crossings)];
  // The crossings come in the order of their edges: all those that run right, then all those that run up.
  const along = new Map();
  for (const step of [1, columns]) {
    for (let node = 0; node + step < labels.length; node++) {
      const wraps = step === 1 && (node + 1) % columns === 0;
      if (!wraps && labels[node] !== labels[node + step])
        along.set(step === 1 ? node : ~node, crossings[along.size] / 255);
    }
  }
  const regions = outlines(columns, rows, labels, (from, to) => along.get(to === from + 1 ? from : ~from));
  return { box, columns, rows, regions, certainty: field.certainty && bytes(field.certainty) };
}

/** @type {(field: Spec) => Traced} Region i is where the value is below level i. */
function traceLevels({ box, values, levels }) {
  const [columns, rows] = [values[0].length, values.length];
  const flat = Float64Array.from(values.flat(), (value) => value ?? Number.MAX_VALUE);
  /** @param {number} level */
  const below = (level) => {
    const inside = flat.map((value) => Number(value < level));
    return outlines(columns, rows, inside, (from, to) => (level - flat[from]) / (flat[to] - flat[from])).get(1) ?? [];
  };
  return { box, columns, rows, certainty: null, regions: new Map(levels.map(below).entries()) };
}

/** @type {Record<string, (field: Spec, projection: Projection) => Traced>} */
const TRACERS = { weights: traceWeights, grid: traceGrid, levels: traceLevels };

/**
 * Return a field's regions as outlines in pixels, with the grid they came from.
 * @param {Spec} field
 * @param {Projection} projection
 */
function regionsOf(field, projection) {
  const window = field.kind === "weights" ? String(projection.window) : "";
  let known = traces.get(field);
  if (known?.window !== window) traces.set(field, (known = { window, traced: TRACERS[field.kind](field, projection) }));
  const { box, columns, rows, regions } = known.traced;
  const [left, bottom, right, top] = projection.pixels([box[0], box[2], box[1], box[3]]);
  const [across, up] = [(right - left) / (columns - 1), (top - bottom) / (rows - 1)];
  /** @param {number[]} loop */
  const inPixels = (loop) => loop.map((value, i) => (i % 2 ? bottom + value * up : left + value * across));
  return {
    ...known.traced,
    shapes: [...regions].map(([label, loops]) => ({ label, paths: loops.map(inPixels) })),
    corners: [left - across / 2, top + up / 2, right + across / 2, bottom - up / 2],
  };
}

/**
 * A sheet of the page's colour that is clear where the model is certain and nearly opaque where it guesses.
 * @param {ArrayLike<number>} certainty
 * @param {number} columns
 * @param {number} rows
 * @param {string} paper
 */
function veilOver(certainty, columns, rows, paper) {
  const image = new ImageData(columns, rows);
  const pixels = image.data;
  for (let row = rows - 1, at = 0; row >= 0; row--) {
    for (let column = 0; column < columns; column++, at += 4) {
      pixels[at + 3] = 0.92 * (255 - certainty[row * columns + column]);
    }
  }
  if (veil.width !== columns || veil.height !== rows) Object.assign(veil, { width: columns, height: rows });
  const context = /** @type {CanvasRenderingContext2D} */ (veil.getContext("2d"));
  context.putImageData(image, 0, 0);
  Object.assign(context, { globalCompositeOperation: "source-in", fillStyle: paper });
  context.fillRect(0, 0, columns, rows);
  return veil;
}

/**
 * @param {Painter} painter
 * @param {Projection} projection
 * @param {Spec} field
 */
export function drawField(painter, projection, field) {
  const { shapes, certainty, columns, rows, corners } = regionsOf(field, projection);
  if (field.kind === "levels") {
    const style = { colour: field.colour, fill: 0.5 / shapes.length, width: 0.8, opacity: 0.45, closed: true };
    for (const { paths } of shapes) painter.shape(paths, style);
    return;
  }
  const { theme } = painter;
  const fill = (certainty ? 0.22 : 0.15) * (theme.dark || theme.projector ? 1.2 : 1);
  for (const { label, paths } of shapes)
    if (label !== AMBIGUOUS) painter.shape(paths, { colour: label, fill, width: 0 });
  if (certainty) painter.image(veilOver(certainty, columns, rows, theme.colour("paper")), corners);
  const ambiguous = shapes.find(({ label }) => label === AMBIGUOUS);
  if (ambiguous) painter.shape(ambiguous.paths, { colour: "muted", fill: 0.6, hatched: true, width: 0 });
  drawBoundary(painter, projection, field, { width: field.width ?? 2, ...field.pen });
}

/**
 * @param {Painter} painter
 * @param {Projection} projection
 * @param {Spec} field
 * @param {import("./painter.js").Style} style
 */
export function drawBoundary(painter, projection, field, style) {
  painter.shape(boundaryRuns(projection, field, Boolean(style.dashed)), { ...style, closed: false });
}

/**
 * The stretches between a field's regions, in pixels.
 * @param {Projection} projection
 * @param {Spec} field
 * @param {boolean} once Whether to leave out what two regions both have.
 */
export function boundaryRuns(projection, field, once) {
  const { shapes, box } = regionsOf(field, projection);
  // Every boundary has a region on each side, so the first region's outline adds nothing.
  const loops = shapes.slice(1).flatMap((shape) => shape.paths);
  const [left, bottom, right, top] = projection.pixels([box[0], box[2], box[1], box[3]]);
  const seen = new Set();
  /** @type {(x: number, y: number) => boolean} Where the grid ends, a region's outline is no boundary. */
  const isOnRim = (x, y) => Math.min(x - left, right - x, y - top, bottom - y) < 0.01;
  /** @type {(x: number, y: number) => boolean} Dashes drawn twice over would fill each other's gaps. */
  const isRepeat = (x, y) => seen.size === seen.add(`${x.toFixed(2)} ${y.toFixed(2)}`).size;
  return without(loops, (x, y) => isOnRim(x, y) || (once && isRepeat(x, y)));
}

/** @type {(field: Spec, place: number[]) => number | undefined} The first region of a drawn grid that has a place. */
export function labelAt(field, [x, y]) {
  const traced = traces.get(field)?.traced;
  if (!traced) return undefined;
  const { box, columns, rows, regions } = traced;
  const place = [((x - box[0]) / (box[1] - box[0])) * (columns - 1), ((y - box[2]) / (box[3] - box[2])) * (rows - 1)];
  const label = [...regions].find(([, loops]) => encloses(loops, place))?.[0];
  return label === AMBIGUOUS ? undefined : label;
}

/** @type {(painter: Painter, projection: Projection, field: Spec, label: number, colour: string, fill?: number) => void} */
export function drawRegion(painter, projection, field, label, colour, fill = 0.35) {
  const region = regionsOf(field, projection).shapes.find((shape) => shape.label === label);
  if (region) painter.shape(region.paths, { colour, fill, width: 0 });
}

/**
 * Open loops into runs that leave some stretches out.
 * @param {number[][]} loops
 * @param {(x: number, y: number) => boolean} isLeftOut Given the middle of a stretch.
 */
function without(loops, isLeftOut) {
  const runs = [];
  for (const loop of loops) {
    const run = loop.slice(0, 2);
    for (let i = 2; i <= loop.length; i += 2) {
      const [x, y] = [loop[i % loop.length], loop[(i + 1) % loop.length]];
      if (isLeftOut((x + loop[i - 2]) / 2, (y + loop[i - 1]) / 2)) runs.push(run.splice(0));
      run.push(x, y);
    }
    runs.push(run);
  }
  return runs.filter((run) => run.length > 2);
}
