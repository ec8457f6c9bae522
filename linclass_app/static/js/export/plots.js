// A plot of the stage, drawn at another size.

import { plottingArea } from "../plot/axes.js";
import { Projection } from "../plot/viewport.js";
import { fitted, wordsOf, wrapped } from "./type.js";

/** @import { Plot } from "../plot/plot.js" */
/** @import { Overlay } from "../replay/player.js" */
/** @import { Stage } from "../stage.js" */
/** @import { Box, Spec } from "../types.js" */
/** @import { Area, FigurePainter } from "./types.js" */

/**
 * A plot as it is at one instant. The page may move on while a figure is made.
 * @typedef {object} Still
 * @property {Plot} plot
 * @property {Spec} spec
 * @property {Overlay | null} overlay A replay's, to be laid out again at the new size.
 * @property {string} title
 * @property {string} caption What a board of many features says of its view.
 * @property {string[]} [otherCaptions] Those of a replay's other steps. It leaves room for any, so its board holds still.
 * @property {Box} needed What must be in view.
 * @property {Box | null} known Beyond this, the engine has not worked out what to draw.
 */

const TITLE = { size: 14, line: 22 };
const CAPTION = { size: 12, line: 16 };
// Keeps a marker at the edge whole, as a share of the view.
const ROOM_FOR_MARKER = 0.03;
// On a smaller board, the inset with an update's arrows would hide the points.
const ROOM_FOR_ARROWS = 250;

/** @param {Stage} stage In the page's order. */
export function visiblePlots({ plots, element }) {
  const order = [...element.querySelectorAll(".lc-plot")];
  const shown = [...plots.values()].filter((plot) => plot.element.isConnected && plot.size[0] > 0);
  return shown.sort((a, b) => order.indexOf(a.element) - order.indexOf(b.element));
}

/** @type {(plot: Plot) => Still} */
export function stillOf(plot) {
  const following = plot.followingMarks.map((mark) => ({ ...mark, above: true }));
  const spec = { ...plot.spec, marks: [...plot.spec.marks, ...following] };
  const fields = [plot.spec, ...spec.marks].map(({ field }) => field);
  const isBounded = plot.spec.followsWindow || fields.some((field) => field && field.kind !== "weights");
  const title = wordsOf(/** @type {Element} */ (plot.element.querySelector(".lc-plot-title")));
  const caption = wordsOf(/** @type {Element} */ (plot.element.querySelector(".lc-plot-caption")));
  const overlay = (plot.spec.name === "board" && plot.stage.player?.overlay) || null;
  return {
    plot,
    spec,
    overlay,
    title,
    caption,
    needed: neededBy(plot),
    known: isBounded ? plot.projection.window : null,
  };
}

/** @type {(plot: Plot) => Box} The viewport, and any points and handles that the screen shows beside it. */
function neededBy({ viewport, projection: { window }, spec, points: { x, y }, handles }) {
  const places = [...(spec.editable ? x.map((_, i) => [x[i], y[i]]) : []), ...handles.map(({ place }) => place)];
  const seen = places.filter(([x, y]) => x >= window[0] && x <= window[1] && y >= window[2] && y <= window[3]);
  const [across, up] = [0, 1].map((axis) => {
    const [low, high] = viewport.box.slice(2 * axis);
    const [values, room] = [seen.map((place) => place[axis]), ROOM_FOR_MARKER * (high - low)];
    return [
      Math.max(window[2 * axis], Math.min(low, Math.min(...values) - room)),
      Math.min(window[2 * axis + 1], Math.max(high, Math.max(...values) + room)),
    ];
  });
  return [across[0], across[1], up[0], up[1]];
}

/**
 * Fill the area, or its middle where filling it would show more than is known.
 * @param {Still} still
 * @param {Area} area Axes included.
 */
function projectionIn({ spec, needed, known }, { left, top, width, height }) {
  const inner = plottingArea(width, height, spec.axes, 1);
  const room = { ...inner, left: left + inner.left, top: top + inner.top };
  const full = new Projection(needed, room, spec.equal);
  if (!known) return full;
  const [across, up] = [0, 2].map((i) => {
    const span = Math.min(full.window[i + 1] - full.window[i], known[i + 1] - known[i]);
    const low = Math.min(Math.max(full.window[i], known[i]), known[i + 1] - span);
    return { edges: [low, low + span], length: span / full.units[i / 2] };
  });
  const middle = {
    left: room.left + (room.width - across.length) / 2,
    top: room.top + (room.height - up.length) / 2,
    width: across.length,
    height: up.length,
  };
  return new Projection(/** @type {Box} */ ([...across.edges, ...up.edges]), middle, false);
}

/** @type {(still: Still, projection: Projection, theme: import("../theme.js").Theme) => Spec} */
function specFor({ plot: { sent, stage }, spec, overlay }, projection, theme) {
  if (!overlay) return spec;
  const resized = /** @type {Plot} */ ({ sent, projection, stage: { ...stage, theme } });
  const withArrows = Math.min(projection.area.width, projection.area.height) >= ROOM_FOR_ARROWS;
  return { ...spec, ...overlay(resized, withArrows) };
}

/** @type {(painter: FigurePainter, still: Still, area: Area) => void} */
export function drawStill(painter, still, area) {
  const above = still.title ? TITLE.line : 0;
  const lines = wrapped(still.caption, CAPTION.size, area.width);
  const others = (still.otherCaptions ?? []).map((words) => wrapped(words, CAPTION.size, area.width).length);
  const below = Math.max(lines.length, ...others) * CAPTION.line;
  const room = { ...area, top: area.top + above, height: area.height - above - below };
  const { window, area: inner } = projectionIn(still, room);
  lines.forEach((line, i) => {
    const y = room.top + room.height + (i + 0.6) * CAPTION.line;
    painter.text(line, area.left + area.width / 2, y, { size: CAPTION.size, colour: "muted" });
  });
  const size = fitted(still.title, TITLE.size, inner.width);
  painter.text(still.title, inner.left + inner.width / 2, inner.top - TITLE.line / 2, { size });
  // A plot puts the name of its vertical axis at the left edge of its painter.
  const { left } = plottingArea(0, 0, still.spec.axes, 1);
  const projection = new Projection(window, { ...inner, left }, false);
  const spec = specFor(still, projection, painter.theme);
  painter.shifted(inner.left - left, 0, () => still.plot.paint(painter, projection, spec));
}
