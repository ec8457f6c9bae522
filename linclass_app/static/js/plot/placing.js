// Where a board of many features draws the scene's points. It places them itself, so they never wait for a fit.
// Only texts are placed by the engine, which has their counts.

import { bytes } from "../browser/base64.js";
import { planeOf } from "../connection/plane.js";

/** @import { Points, Spec } from "../types.js" */

export class Placing {
  /** @type {Points} */
  #placed = { x: [], y: [], label: [], held_out: [], id: [] };
  /** @type {Points | null} */
  #source = null;
  #viewId = "";
  /** @type {string | undefined} */
  #sentPlaces;

  /**
   * @param {Points} points
   * @param {Spec} view
   * @returns {Points} The same object for the same points and view.
   */
  placed(points, view) {
    if (view.places !== undefined) return this.#asSent(points, view);
    const { values, features } = points;
    if (points === this.#source && view.id === this.#viewId) return this.#placed;
    // The features have changed, and the picture for them has yet to come.
    if (!values || !features || String(features) !== String(view.features)) return this.#placed;
    const plane = planeOf(view);
    // A drag changes one row of thousands.
    const known = view.id === this.#viewId ? this.#placed : null;
    /** @type {number[][]} */
    const [x, y] = [[], []];
    values.forEach((row, i) => {
      if (known?.values?.[i] === row) [x[i], y[i]] = [known.x[i], known.y[i]];
      else [x[i], y[i]] = plane.place(row, features);
    });
    [this.#source, this.#viewId, this.#placed] = [points, view.id, { ...points, x, y }];
    return this.#placed;
  }

  /** @type {(points: Points, view: Spec) => Points} A point that the picture does not have yet is left out. */
  #asSent(points, view) {
    if (points === this.#source && view.places === this.#sentPlaces) return this.#placed;
    const places = new Float32Array(bytes(view.places).buffer);
    /** @type {Map<number, number>} */
    const sent = new Map(view.ids.map((/** @type {number} */ id, /** @type {number} */ i) => [id, i]));
    const rows = [...points.id.keys()].filter((row) => sent.has(points.id[row]));
    /** @type {<T>(column: T[]) => T[]} */
    const kept = (column) => rows.map((row) => column[row]);
    const id = kept(points.id);
    const [x, y] = [0, 1].map((axis) => id.map((each) => places[2 * (sent.get(each) ?? 0) + axis]));
    const values = points.values && kept(points.values);
    this.#placed = { ...points, x, y, id, values, label: kept(points.label), held_out: kept(points.held_out) };
    [this.#source, this.#viewId, this.#sentPlaces] = [points, "", view.places];
    return this.#placed;
  }
}
