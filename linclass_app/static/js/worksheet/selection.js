// The points that are picked in the table of points. The board rings them, and can pick them too.

import { Emitter } from "../browser/emitter.js";

/** Fires "change", with whether it came from the board. */
export class Selection extends Emitter {
  /** @type {Set<number>} */
  ids = new Set();
  /** Whether a table is open, without which nothing is picked. */
  isOn = false;

  /**
   * @param {Iterable<number>} ids
   * @param {boolean} [onBoard]
   */
  pick(ids, onBoard = false) {
    this.ids = new Set(this.isOn ? ids : []);
    this.announce("change", onBoard);
  }

  /** @param {import("../types.js").Points} points Return the rows of the picked ones, in order. */
  rowsIn({ id }) {
    return this.ids.size ? [...id.keys()].filter((row) => this.ids.has(id[row])) : [];
  }
}
