// The scene's points.

/** @import { Points } from "../types.js" */
/** @import { Painter } from "./painter.js" */
/** @import { Projection } from "./viewport.js" */

const CLEAR_RINGS = 120;

/**
 * Markers shrink as the board gets crowded.
 * @param {Projection} projection
 * @param {number} count
 * @param {number} scale The theme's.
 */
export function markerRadius({ area }, count, scale) {
  const room = Math.sqrt((area.width * area.height) / Math.max(count, 1)) / scale;
  return (Math.round(2 * Math.min(6, Math.max(2.5, 1.8 + room / 13))) / 2) * scale;
}

/**
 * @param {Painter} painter
 * @param {Projection} projection
 * @param {Points} points
 * @param {{wrong: Set<number>, lit: Set<number> | null, solid?: boolean}} emphasis Ids to ring, the only ids not to dim,
 *   and whether held-out points look like the rest.
 */
export function drawPoints(painter, projection, points, { wrong, lit, solid }) {
  const radius = markerRadius(projection, points.id.length, painter.theme.scale);
  /** @type {number[][]} Pixels by kind of marker: dimmed ones first, so that they lie beneath. */
  const batches = [];
  const rings = [];
  for (let i = 0; i < points.id.length; i++) {
    const [x, y] = [projection.across(points.x[i]), projection.down(points.y[i])];
    const bright = !lit || lit.has(points.id[i]);
    (batches[(bright ? 20 : 0) + (solid ? 0 : 10 * points.held_out[i]) + points.label[i]] ??= []).push(x, y);
    if (bright && wrong.has(points.id[i])) rings.push(x, y);
  }
  // Beneath the markers, and fainter when there are many, so that they hide neither the classes nor the boundary.
  const opacity = Math.max(0.15, Math.min(0.85, CLEAR_RINGS / (rings.length / 2)));
  painter.stamps(rings, { label: null, radius: 1.85 * radius, hollow: true, opacity });
  batches.forEach((pixels, kind) => {
    painter.stamps(pixels, { label: kind % 10, radius, hollow: kind % 20 >= 10, opacity: kind < 20 ? 0.2 : 1 });
  });
}

/**
 * @param {Painter} painter
 * @param {Projection} projection
 * @param {Points} points
 * @param {number[]} rows
 */
export function drawPicked(painter, projection, points, rows) {
  const pixels = projection.pixels(rows.flatMap((row) => [points.x[row], points.y[row]]));
  if (!pixels.length) return;
  const ring = { label: null, radius: 15 * painter.theme.scale, colour: "accent" };
  painter.stamps(pixels, { ...ring, opacity: 0.2 });
  painter.stamps(pixels, { ...ring, hollow: true });
}

/**
 * Mark the chosen example, if there is one.
 * @param {Painter} painter
 * @param {Projection} projection
 * @param {Points} points
 * @param {number | null} id
 */
export function drawExample(painter, projection, points, id) {
  const row = id === null ? -1 : points.id.indexOf(id);
  if (row < 0) return;
  const [x, y] = projection.pixels([points.x[row], points.y[row]]);
  const { scale } = painter.theme;
  const [near, far] = [13 * scale, 22 * scale];
  const sights = [-1, 1].flatMap((side) => [
    [x + side * near, y, x + side * far, y],
    [x, y + side * near, x, y + side * far],
  ]);
  painter.stamps([x, y], { label: null, radius: near, colour: "paper", opacity: 0.8 });
  painter.stamps([x, y], { label: points.label[row], radius: 7 * scale, hollow: Boolean(points.held_out[row]) });
  painter.stamps([x, y], { label: null, radius: near, colour: "accent", hollow: true });
  painter.shape(sights, { colour: "accent", width: 2.5 });
}

/**
 * The indices of the points within `reach` pixels of the stretch from one pixel to another, nearest first.
 * @param {Projection} projection
 * @param {Points} points
 * @param {number} reach
 * @param {number[]} from
 * @param {number[]} [to]
 */
export function pointsNear(projection, points, reach, from, to = from) {
  const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
  const found = [];
  for (let index = 0; index < points.id.length; index++) {
    const [x, y] = [projection.across(points.x[index]) - from[0], projection.down(points.y[index]) - from[1]];
    const along = Math.min(1, Math.max(0, (x * dx + y * dy) / (dx * dx + dy * dy) || 0));
    const distance = Math.hypot(x - along * dx, y - along * dy);
    if (distance <= reach) found.push({ index, distance });
  }
  return found.sort((a, b) => a.distance - b.distance).map(({ index }) => index);
}
