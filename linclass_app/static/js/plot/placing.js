// Where a board of many features draws the scene's points. It places them itself, so they never wait for a fit.

import { planeOf } from "../connection/plane.js";

/** @import { Points, Spec } from "../types.js" */

export class Placing {
  /** @type {Points} */
  #placed = { x: [], y: [], label: [], held_out: [], id: [] };
  /** @type {Points | null} */
  #source = null;
  #viewId = "";

  /**
   * @param {Points} points
   * @param {Spec} view
   * @returns {Points} The same object for the same points and view.
   */
  placed(points, view) {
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
}
