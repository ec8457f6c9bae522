// The edits that the engine has yet to apply. Each is numbered, and kept until the engine says that it has applied it.

import { supersedes } from "./pending.js";

/** @import { Edit, NumberedEdit, Outcome, PagePlace } from "../types.js" */

const EDITS_PER_REQUEST = 200;

export class EditQueue {
  /** @type {NumberedEdit[]} */
  #edits = [];
  /** @type {Map<number, {tell: Outcome, refusal: string}>} By the number of an edit. */
  #outcomes = new Map();
  #lastNumber = 0;
  #lastSent = 0;
  #lastGesture = 0;

  get isEmpty() {
    return this.#edits.length === 0;
  }

  /** @param {string} scene */
  editsOf(scene) {
    return this.#edits.filter((edit) => edit.scene === scene);
  }

  /** @param {string} name A control's. */
  hasValueFor(name) {
    return this.#edits.some((edit) => edit.name === name);
  }

  newGesture() {
    return ++this.#lastGesture;
  }

  /**
   * @param {Edit} edit
   * @param {string} scene
   * @param {Outcome} [outcome] Is told how it went.
   */
  add(edit, scene, outcome) {
    if (supersedes(edit, this.#edits.at(-1))) this.#edits.pop();
    this.#append(edit, scene);
    if (outcome) this.#outcomes.set(this.#lastNumber, { tell: outcome, refusal: "" });
  }

  /**
   * @param {Edit[]} edits Unchecked ones from storage, which an earlier engine never made.
   * @param {PagePlace} place
   */
  addStored(edits, { page, scene }) {
    /** @type {Map<unknown, number>} Their gestures were numbered by another page, and are still undone together. */
    const gestures = new Map();
    for (const edit of edits) {
      const gesture = gestures.get(edit.gesture ?? edit) ?? this.newGesture();
      gestures.set(edit.gesture ?? edit, gesture);
      this.#append({ page, ...edit, gesture, kept: true }, scene);
    }
  }

  get hasUnsent() {
    return this.#edits.some((edit) => edit.number > this.#lastSent);
  }

  /** The unsent edits that fit in one request. Some hold a whole scene, deck or batch of files, and end it. */
  nextBatch() {
    const batch = this.#edits.filter((edit) => edit.number > this.#lastSent).slice(0, EDITS_PER_REQUEST);
    const firstLarge = batch.findIndex((edit) => edit.kind === "open" || edit.isLarge);
    if (firstLarge < 0) return batch;
    return batch.slice(0, firstLarge + 1);
  }

  /** @param {NumberedEdit[]} edits */
  markSent(edits) {
    const last = edits.at(-1);
    if (last) this.#lastSent = last.number;
  }

  /** A new connection is sent every edit again. */
  markAllUnsent() {
    this.#lastSent = 0;
  }

  /** @param {[number, string][]} refused The number of each edit, and the engine's reason. */
  noteRefusals(refused) {
    for (const [number, refusal] of refused) {
      const outcome = this.#outcomes.get(number);
      if (outcome) outcome.refusal = refusal;
    }
  }

  /** @param {string} notice Whether an edit's outcome will be told of it, so that no banner is needed. */
  willTell(notice) {
    return [...this.#outcomes.values()].some(({ refusal }) => refusal === notice);
  }

  /** @param {number} lastApplied Removes and returns the edits up to this number. */
  takeApplied(lastApplied) {
    const applied = this.#edits.filter((edit) => edit.number <= lastApplied);
    this.#edits = this.#edits.slice(applied.length);
    return applied;
  }

  /** @param {NumberedEdit[]} applied */
  tellOutcomes(applied) {
    for (const { number } of applied) {
      const outcome = this.#outcomes.get(number);
      this.#outcomes.delete(number);
      outcome?.tell(outcome.refusal);
    }
  }

  /**
   * @param {Edit} edit
   * @param {string} scene
   */
  #append(edit, scene) {
    const gesture = edit.gesture ?? this.newGesture();
    this.#edits.push({ ...edit, gesture, number: ++this.#lastNumber, scene });
  }
}
