// The points as they will be once the server has applied the edits still on their way.

import { rowAt } from "./table.js";

/** @import { Edit, Snapshot, Points, Saved, SceneDocument } from "../types.js" */

// As in linclass_app/limits.py.
const MOST_CLASSES = 10;

/**
 * Whether `later` carries the same drag further, so that `earlier` need not be made.
 * @param {Edit} later
 * @param {Edit | undefined} earlier
 */
export function supersedes(later, earlier) {
  return earlier !== undefined && later.gesture === earlier.gesture && ["move", "act"].includes(later.kind);
}

/**
 * Where edits lead once the Undos and Redos among them are made, for an engine that will have no history.
 * @param {SceneDocument} document
 * @param {NonNullable<Saved["history"]>} history
 * @param {Edit[]} edits
 * @returns {{snapshot: Snapshot, edits: Edit[], passed: Snapshot[], canUndo: boolean, canRedo: boolean}} A snapshot,
 *   the edits that still stand on top of it, and the last snapshot of each other entry that was left on the way.
 */
export function standing(document, history, edits) {
  /** @type {(snapshot: Snapshot) => {snapshot: Snapshot, edits: Edit[]}} */
  const unedited = (snapshot) => ({ snapshot, edits: [] });
  const [past, future] = [history.past.map(unedited), history.future.map(unedited)];
  let present = unedited({ ...history.present, document });
  /** @type {Map<string, Snapshot>} */
  const passed = new Map();
  for (const edit of edits.filter(({ isLook }) => !isLook)) {
    if (edit.kind === "undo" || edit.kind === "redo") {
      const [source, destination] = edit.kind === "undo" ? [past, future] : [future, past];
      const reached = source.pop();
      if (!reached) continue;
      passed.set(present.snapshot.entry, present.snapshot);
      destination.push(present);
      present = reached;
      continue;
    }
    future.length = 0;
    if (present.edits.length && present.edits.at(-1)?.gesture === edit.gesture) {
      present.edits.push(edit);
    } else {
      past.push(present);
      present = { snapshot: present.snapshot, edits: [...present.edits, edit] };
    }
  }
  passed.delete(present.snapshot.entry);
  return { ...present, passed: [...passed.values()], canUndo: past.length > 0, canRedo: future.length > 0 };
}

/**
 * @param {Points} points
 * @param {Edit[]} edits
 * @returns {Points}
 */
export function withEdits(points, edits) {
  return edits.reduce(withEdit, points);
}

/** @type {WeakMap<Points, {classes: number, drawn: Points}>} */
const flattened = new WeakMap();

/**
 * The points of one feature as they are drawn: each class at its own height, from 0 to 1.
 * @param {Points} points
 * @param {number} classes
 * @returns {Points} The same object for the same points.
 */
export function atClassHeights(points, classes) {
  const known = flattened.get(points);
  if (known?.classes === classes) return known.drawn;
  const drawn = { ...points, y: points.label.map((label) => label / Math.max(1, classes - 1)) };
  flattened.set(points, { classes, drawn });
  return drawn;
}

/**
 * @param {Points} points
 * @param {Edit} edit
 * @returns {Points}
 */
function withEdit(points, edit) {
  const chosen = new Set(edit.ids ?? [edit.id]);
  /** @type {(column: number[], value: number) => number[]} */
  const set = (column, value) => column.map((old, i) => (chosen.has(points.id[i]) ? value : old));
  /** @type {(change: (column: any[], name: string) => any[]) => Points} */
  const each = (change) => ({
    ...points,
    ...(points.values && { values: change(points.values, "values") }),
    x: change(points.x, "x"),
    y: change(points.y, "y"),
    label: change(points.label, "label"),
    held_out: change(points.held_out, "held_out"),
    id: change(points.id, "id"),
  });
  switch (edit.kind) {
    case "add": {
      /** @type {Record<string, unknown>[]} */
      const added = edit.places.map((/** @type {number[]} */ place, /** @type {number} */ i) => {
        return { ...placed(points, edit, place), label: edit.label, held_out: 0, id: edit.id - i };
      });
      return each((column, name) => [...column, ...added.map((point) => point[name])]);
    }
    case "append":
      if (edit.label >= MOST_CLASSES) return points;
      return withEdit(points, { ...edit, kind: "add", places: [edit.place] });
    case "move": {
      const row = points.id.indexOf(edit.id);
      if (row < 0) return points;
      const moved = placed(points, edit, edit.place, row);
      return each((column, name) => (name in moved ? column.with(row, moved[name]) : column));
    }
    case "relabel":
      return "class" in edit ? points : { ...points, label: set(points.label, edit.label) };
    case "hold_out":
      return { ...points, held_out: set(points.held_out, Number(edit.value)) };
    case "reorder": {
      const rows = [...points.id.keys()];
      const order = rows.filter((i) => !chosen.has(points.id[i]));
      order.splice(edit.row, 0, ...rows.filter((i) => chosen.has(points.id[i])));
      return each((column) => order.map((i) => column[i]));
    }
    case "erase":
      return each((column) => column.filter((_, i) => !chosen.has(points.id[i])));
    case "clear":
      return each(() => []);
    default:
      return points;
  }
}

/**
 * The coordinates of a point that an edit puts at a place.
 * @param {Points} points
 * @param {Edit} edit
 * @param {number[]} place
 * @param {number} [row] That of the point, if it is moved.
 * @returns {Record<string, number | number[]>}
 */
function placed(points, edit, place, row) {
  if (!points.values) return { x: place[0], y: place[1] };
  const table = /** @type {Required<Points>} */ (points);
  const values = rowAt(table, edit, place, row === undefined ? undefined : table.values[row]);
  return { values, x: values[table.features[0]], y: values[table.features[1]] };
}
