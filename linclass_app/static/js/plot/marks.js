// Draws the marks that linclass_app/stage/marks.py describes.

import { drawThumbnail } from "../images/thumbnails.js";
import { drawBoundary, drawRegion } from "./fields.js";
import { Labels } from "./labels.js";
import { markerRadius } from "./points.js";

/** @import { Place, Spec } from "../types.js" */
/** @import { Painter } from "./painter.js" */
/** @import { Projection } from "./viewport.js" */
/** @typedef {(painter: Painter, projection: Projection, mark: Spec, labels: Labels) => void} Draw */

/**
 * The ends, in pixels, of the visible part of w₀ + w₁x + w₂y = 0; null if none of it shows.
 * @param {Projection} projection
 * @param {number[]} weights
 */
export function visibleLine(projection, [w0, w1, w2]) {
  const [xmin, xmax, ymin, ymax] = projection.window;
  const corners = [
    [xmin, ymin],
    [xmax, ymin],
    [xmax, ymax],
    [xmin, ymax],
  ];
  const values = corners.map(([x, y]) => w0 + w1 * x + w2 * y);
  const ends = corners.flatMap((corner, i) => {
    const next = (i + 1) % 4;
    if (values[i] > 0 === values[next] > 0) return [];
    return corner.map((part, axis) => part + ((corners[next][axis] - part) * values[i]) / (values[i] - values[next]));
  });
  return ends.length === 4 ? projection.pixels(ends) : null;
}

/** @type {(painter: Painter, projection: Projection, ends: number[], mark: Spec, labels: Labels) => void} */
function drawArrow(painter, projection, [x0, y0, x1, y1], mark, labels) {
  const length = Math.hypot(x1 - x0, y1 - y0);
  if (!(length > 0.5)) return;
  const [dx, dy] = [(x1 - x0) / length, (y1 - y0) / length];
  const head = Math.min(12 * painter.theme.scale, 0.7 * length);
  const [x, y] = [x1 - head * dx, y1 - head * dy];
  const barbs = [x1, y1, x - 0.45 * head * dy, y + 0.45 * head * dx, x + 0.45 * head * dy, y - 0.45 * head * dx];
  painter.shape([[x0, y0, x, y]], { ...mark, colour: "paper", width: (mark.width ?? 2.5) + 2.5, opacity: 0.7 });
  painter.shape([[x0, y0, x, y]], { width: 2.5, ...mark });
  painter.shape([barbs], { colour: mark.colour, fill: mark.opacity ?? 1, width: 0 });
  const gap = (9 + 3.5 * mark.label.length * Math.abs(dx)) * painter.theme.scale;
  labels.draw(mark.label, [x1 + gap * dx, y1 + gap * dy], mark);
}

/** @type {Record<string, Draw>} */
const DRAW = {
  path: (painter, projection, mark) => painter.shape([projection.pixels(mark.places.flat())], mark),
  segments: (painter, projection, mark) =>
    painter.shape(
      mark.ends.map((/** @type {number[]} */ ends) => projection.pixels(ends)),
      mark,
    ),
  arrow: (painter, projection, mark, labels) =>
    drawArrow(painter, projection, projection.pixels([...mark.start, ...mark.end]), mark, labels),
  boundary: (painter, projection, mark) => drawBoundary(painter, projection, mark.field, mark),
  shade: (painter, projection, mark) =>
    drawRegion(painter, projection, mark.field, mark.label, mark.colour, mark.opacity),

  line(painter, projection, mark) {
    const ends = visibleLine(projection, mark.weights);
    if (ends) painter.shape([ends], mark);
  },

  lines(painter, projection, mark, labels) {
    for (const weights of mark.weights) DRAW.line(painter, projection, { ...mark, weights }, labels);
  },

  normal(painter, projection, mark, labels) {
    const ends = visibleLine(projection, mark.weights);
    if (!ends) return;
    // Towards the upper end of the line, clear of the crowd of points in the middle.
    const along = ends[1] < ends[3] ? 0.18 : 0.82;
    const [x, y] = [0, 1].map((axis) => ends[axis] + along * (ends[axis + 2] - ends[axis]));
    const [dx, dy] = [mark.weights[1] * projection.units[0], -mark.weights[2] * projection.units[1]];
    const stretch = Math.min(52 * painter.theme.scale, projection.area.height / 7) / Math.hypot(dx, dy);
    drawArrow(painter, projection, [x, y, x + stretch * dx, y + stretch * dy], mark, labels);
  },

  dots(painter, projection, { places, radius, hollow, colour, opacity }) {
    painter.stamps(projection.pixels(places.flat()), {
      label: null,
      radius: radius * painter.theme.scale,
      hollow,
      colour,
      opacity,
    });
  },

  markers(painter, projection, { places, labels, hollow, opacity }) {
    const radius = markerRadius(projection, places.length, painter.theme.scale);
    for (const label of new Set(/** @type {number[]} */ (labels))) {
      const own = places.filter((/** @type {Place} */ _, /** @type {number} */ i) => labels[i] === label);
      painter.stamps(projection.pixels(own.flat()), { label, radius, hollow, opacity });
    }
  },

  label(painter, projection, mark, labels) {
    const [x, y] = projection.pixels(mark.place).map((pixel, axis) => pixel + mark.offset[axis] * painter.theme.scale);
    labels.draw(mark.text, [x, y], mark);
  },

  thumbnail(painter, projection, mark) {
    const pixel = handlePixel(projection, mark);
    const { scale } = painter.theme;
    const { row, image, label: colour = "accent" } = mark;
    const [left, top, right, bottom] = drawThumbnail(painter, projection, pixel, { row, image, colour, isLarge: true });
    // That of a point of the scene has its marker already.
    if (!mark.text) return;
    painter.stamps(pixel, { label: null, radius: 9 * scale, colour: "paper" });
    painter.stamps(pixel, { label: null, radius: 7 * scale, colour: "accent" });
    const y = top - 18 * scale < projection.area.top || top > pixel[1] ? bottom + 10 * scale : top - 9 * scale;
    painter.text(mark.text, (left + right) / 2, y, { colour: "accent", size: 11, strong: true });
  },

  handle(painter, projection, mark, labels) {
    const pixel = handlePixel(projection, mark);
    const { scale } = painter.theme;
    painter.stamps(pixel, { label: null, radius: 14 * scale, colour: mark.colour, opacity: 0.25 });
    if (mark.hollow) {
      painter.stamps(pixel, { label: null, radius: 14 * scale, colour: mark.colour, hollow: true });
    } else {
      painter.stamps(pixel, { label: null, radius: 8.5 * scale, colour: "paper" });
      painter.stamps(pixel, { label: null, radius: 6.5 * scale, colour: mark.colour });
    }
    labels.draw(mark.text, [pixel[0], pixel[1] - 23 * scale], mark);
  },
};

/**
 * A handle beyond the window waits at its edge, so that it can always be reached.
 * @param {Projection} projection
 * @param {Spec} handle
 */
export function handlePixel(projection, { place }) {
  return projection.clamp([projection.across(place[0]), projection.down(place[1])]);
}

/**
 * @param {Painter} painter
 * @param {Projection} projection
 * @param {Spec[]} marks
 * @param {Labels} [labels] Places the labels among them.
 */
export function drawMarks(painter, projection, marks, labels = new Labels(painter, projection, marks)) {
  for (const mark of marks) DRAW[mark.type](painter, projection, mark, labels);
}
