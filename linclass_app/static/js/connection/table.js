// The points of a scene's document, whether it has two columns or many.

import { tableInMemory } from "./large_table.js";
import { planeOf } from "./plane.js";

/** @import { Edit, Points, SceneDocument, Spec } from "../types.js" */

/** @type {Points} */
export const NO_POINTS = { x: [], y: [], label: [], held_out: [], id: [] };

/** @type {WeakMap<object, {features: string, points: Points}>} */
const known = new WeakMap();

/**
 * `x` and `y` are the first two features. A board of more features places the `values` itself.
 * Texts have no places of their own, so here each class has a line, in which they follow one another.
 * @param {SceneDocument} document
 * @returns {Points} The same object for the same points.
 */
export function pointsOf({ points, features, axes, texts }) {
  if (!points.values && !points.table) return points;
  const last = known.get(points);
  if (last?.features === String(features)) return last.points;
  const { label, held_out, id } = points;
  const values = points.values ?? rowsOfTable(points);
  if (!values) return NO_POINTS;
  const [x, y] = texts ? [[...id.keys()], label] : [0, 1].map((axis) => values.map((row) => row[features[axis]]));
  const drawn = { x, y, label, held_out, id, values, features, width: axes.length };
  known.set(points, { features: String(features), points: drawn });
  return drawn;
}

/**
 * @param {Spec} points Those of a document that names a large table.
 * @returns {number[][] | undefined} Nothing unless that table is in memory, as it is for a session's documents.
 */
function rowsOfTable({ table: hash, id, changed, changed_values: changedValues }) {
  const table = tableInMemory(hash);
  if (!table) return undefined;
  const changedRows = new Map(
    changed.map((/** @type {number} */ each, /** @type {number} */ i) => [each, changedValues[i]]),
  );
  return id.map((/** @type {number} */ each) => changedRows.get(each) ?? table.rows.get(each));
}

/**
 * @param {SceneDocument} document
 * @returns {Spec} The same scene with every value in it, in place of a large table's hash.
 */
export function withAllValues(document) {
  if (!document.points.table) return document;
  const { values, label, held_out, id } = pointsOf(document);
  return { ...document, points: { values, label, held_out, id } };
}

/**
 * @param {SceneDocument} document
 * @param {number} id
 * @returns {number[] | undefined} Every column of that point.
 */
export function valuesOf(document, id) {
  const points = pointsOf(document);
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

/**
 * The row that an "add" or a "move" makes of a place, as in linclass_app/engine/edits.py.
 * @param {Required<Points>} points Those of a table.
 * @param {Edit} edit
 * @param {number[]} place
 * @param {number[]} [old] The row that is moved.
 */
export function rowAt({ values, features, width }, edit, place, old) {
  if (!old && !edit.plane && place.length === width) return place;
  const row = old ? [...old] : Array(width).fill(0);
  if (!old && features.length < width)
    for (const each of values) for (let j = 0; j < width; j++) row[j] += each[j] / values.length;
  let X = place;
  if (edit.plane) {
    const plane = planeOf(edit);
    if (plane.width !== features.length) return row;
    X = old ? plane.moved(old, features, place) : plane.at(place);
    if (edit.nonNegative) X = X.map((value) => Math.max(0, value));
  }
  features.forEach((column, j) => (row[column] = X[j] ?? row[column]));
  return row;
}
