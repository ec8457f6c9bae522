// A step's boundary in the box of a 3-D view. linclass_app/stage/views/solid.py draws the final one.

import { sum } from "./rows.js";

/** @import { Run } from "./run.js" */

// Each is w₀ + wᵀz, which is positive inside the cube from −1 to 1.
const WALLS = [0, 1, 2].flatMap((axis) => [1, -1].map((sign) => [1, ...[0, 0, 0].with(axis, sign)]));

/**
 * @param {Run} run One of three features, with no curved basis.
 * @param {number[][]} weights
 * @returns {number[][][]} The corners of the flat piece between each two classes, as rows of features.
 */
export function surfaces(run, weights) {
  const { shift, scale } = run.spec.basis;
  /** @type {number[][]} */
  const [middle, half] = run.spec.view.box;
  // From here on, the box is the cube.
  const rows = run.withBias(weights).map(([bias, ...w]) => {
    const atMiddle = bias + sum(w.map((weight, j) => (weight * (middle[j] - shift[j])) / scale[j]));
    return [atMiddle, ...w.map((weight, j) => (weight * half[j]) / scale[j])];
  });
  if (rows.length === 1) rows.unshift([run.cut, 0, 0, 0]);
  const pieces = rows.flatMap((first, k) => {
    const leads = rows.map((other) => first.map((weight, j) => weight - other[j]));
    return leads.slice(k + 1).map((lead) => {
      const sides = [...WALLS, ...leads.filter((other) => other !== lead)];
      return sides.reduce(clipped, largeSquare(lead));
    });
  });
  const drawn = pieces.filter((corners) => corners.length > 2);
  return drawn.map((corners) => corners.map((z) => z.map((part, j) => middle[j] + half[j] * part)));
}

/** @type {(weights: number[]) => number[][]} On w₀ + wᵀz = 0, it covers all of that plane that is in the cube. */
function largeSquare([bias, ...w]) {
  const sizes = w.map(Math.abs);
  const steepest = sizes.indexOf(Math.max(...sizes));
  if (!w[steepest]) return [];
  return [-2, 2].flatMap((a) =>
    [-a, a].map((b) => {
      const corner = [a, b].toSpliced(steepest, 0, 0);
      return corner.with(steepest, -scoreAt([bias, ...w], corner) / w[steepest]);
    }),
  );
}

/** @type {(polygon: number[][], side: number[]) => number[][]} The part of a convex polygon where w₀ + wᵀz ≥ 0. */
function clipped(polygon, side) {
  return polygon.flatMap((here, i) => {
    const before = polygon[(i || polygon.length) - 1];
    const [was, is] = [before, here].map((corner) => scoreAt(side, corner));
    const kept = is >= 0 ? [here] : [];
    if (was < 0 === is < 0) return kept;
    return [before.map((part, j) => part + (was / (was - is)) * (here[j] - part)), ...kept];
  });
}

/** @type {(weights: number[], z: number[]) => number} */
function scoreAt([bias, ...w], z) {
  return bias + sum(w.map((weight, j) => weight * z[j]));
}
