// The points of a scene's document, whether it has two columns or many.

/** @import { Points, SceneDocument } from "../types.js" */

/** @type {WeakMap<object, {features: string, points: Points}>} */
const known = new WeakMap();

/**
 * `x` and `y` are the first two features. A board of more features is sent the places of its own.
 * @param {SceneDocument} document
 * @returns {Points} The same object for the same points.
 */
export function pointsOf({ points, features }) {
  if (!points.values) return points;
  const last = known.get(points);
  if (last?.features === String(features)) return last.points;
  const { values, label, held_out, id } = points;
  const [x, y] = [0, 1].map((axis) => values.map((row) => row[features[axis]]));
  const drawn = { x, y, label, held_out, id };
  known.set(points, { features: String(features), points: drawn });
  return drawn;
}

/**
 * @param {SceneDocument} document
 * @param {number} id
 * @returns {number[] | undefined} Every column of that point.
 */
export function valuesOf({ points }, id) {
  const row = points.id.indexOf(id);
  if (row < 0) return undefined;
  return points.values?.[row] ?? [points.x[row], points.y[row]];
}

/**
 * @param {SceneDocument} document
 * @returns {number[]} The columns that the classifier uses.
 */
export function featuresOf({ features = [0, 1], one_feature: isAlone }) {
  return isAlone ? features.slice(0, 1) : features;
}
