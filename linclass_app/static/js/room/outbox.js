// A phone's edits, in its own storage. They outlive a reload, and stay for a while after the room has applied them: a
// server that restarts may have lost the last few.

import { attempt } from "../keeping/store.js";
import { supersedes } from "../connection/pending.js";

/** @import { Store } from "../keeping/store.js" */
/** @import { Edit } from "../types.js" */

/** @typedef {Edit & {number: number}} RoomEdit */

const OUTBOX = "v2/outbox";
const APPLIED_EDITS_KEPT = 50;

export class Outbox {
  /** Whether storage has all of it. */
  isStored = true;
  /** The number of the last edit that the room has dealt with. */
  applied = 0;
  /** @type {RoomEdit[]} */
  #edits = [];
  /** @type {RoomEdit | undefined} The last that this page added. An earlier page's gestures had the same numbers. */
  #newest;
  #store;
  #code;

  /**
   * @param {Store} store
   * @param {string} code The room's.
   */
  constructor(store, code) {
    this.#store = store;
    this.#code = code;
    const kept = attempt(() => JSON.parse(store.text(OUTBOX) ?? ""));
    if (kept?.code !== code || !Array.isArray(kept.edits)) return;
    this.#edits = kept.edits.filter((/** @type {any} */ edit) => Number.isInteger(edit?.number));
    this.applied = Number(kept.applied) || 0;
  }

  /** @param {number} number */
  after(number) {
    return this.#edits.filter((edit) => edit.number > number);
  }

  /**
   * @param {Edit} edit
   * @returns {number} Its number. That follows the clock, so it keeps rising after a reload even if nothing was stored.
   */
  add(edit) {
    const number = Math.max(Date.now(), this.applied + 1, (this.#edits.at(-1)?.number ?? 0) + 1);
    if (supersedes(edit, this.#newest)) this.#edits.pop();
    this.#newest = { ...edit, number };
    this.#edits.push(this.#newest);
    this.#save();
    return number;
  }

  /** @param {number} applied */
  markApplied(applied) {
    if (applied === this.applied) return;
    this.applied = applied;
    if (!this.#edits.length) return;
    this.#edits = this.#edits.slice(-APPLIED_EDITS_KEPT - this.after(applied).length);
    this.#save();
  }

  #save() {
    const isWritten = this.#store.write(OUTBOX, { code: this.#code, applied: this.applied, edits: this.#edits });
    this.isStored = isWritten && !this.#store.isForbidden;
  }
}
