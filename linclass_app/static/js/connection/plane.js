// A plane through the space of a scene's features, as in linclass_app/scene/plane.py.

import { bytes } from "../browser/base64.js";

/** @import { Place, Spec } from "../types.js" */

/** @type {WeakMap<Spec, Plane>} */
const unpacked = new WeakMap();

/** @param {Spec} owner A board's view, or an edit that was made on it. */
export function planeOf(owner) {
  const plane = unpacked.get(owner) ?? new Plane(owner.plane);
  unpacked.set(owner, plane);
  return plane;
}

export class Plane {
  #readers;

  /** @param {string} packed */
  constructor(packed) {
    const numbers = new Float64Array(bytes(packed).buffer);
    /** How many features a row has. */
    this.width = numbers.length / 5;
    const [origin, ...rest] = [0, 1, 2, 3, 4].map((i) => numbers.subarray(i * this.width, (i + 1) * this.width));
    this.origin = origin;
    this.directions = rest.slice(0, 2);
    this.#readers = rest.slice(2);
  }

  /**
   * Where a row of the table is drawn.
   * @param {number[]} row
   * @param {number[]} features Its columns that the plane is about.
   * @returns {Place}
   */
  place(row, features) {
    const [across, up] = this.#readers;
    let [x, y] = [0, 0];
    for (let j = 0; j < this.width; j++) {
      const offset = row[features[j]] - this.origin[j];
      x += offset * across[j];
      y += offset * up[j];
    }
    return [x, y];
  }

  /** @param {number[]} place Return the features of the row that lies in the plane there. */
  at([x, y]) {
    const [across, up] = this.directions;
    return Array.from(this.origin, (value, j) => value + x * across[j] + y * up[j]);
  }

  /**
   * Move a row along the plane until it is drawn at a place, and return its features.
   * @param {number[]} row
   * @param {number[]} features
   * @param {number[]} place
   */
  moved(row, features, [x, y]) {
    const [across, up] = this.directions;
    const [oldX, oldY] = this.place(row, features);
    return features.map((column, j) => row[column] - (oldX * across[j] + oldY * up[j]) + (x * across[j] + y * up[j]));
  }
}
