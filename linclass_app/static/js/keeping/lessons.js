// The edited steps of one lesson. Each is an entry of My scenes, and a key for each step says which.

import { SceneStore } from "./scene_store.js";

/** @import { Store } from "./store.js" */
/** @import { Edit, Snapshot, SceneDocument } from "../types.js" */

const STEP = "v3/step/";

export class LessonStore extends SceneStore {
  #store;
  #prefix;

  /**
   * @param {Store} store
   * @param {string} route
   */
  constructor(store, route) {
    super(store, route);
    this.#store = store;
    this.#prefix = `${STEP}${route}/`;
  }

  /** @returns {Snapshot[]} For an engine to open in place of the prepared steps. */
  steps() {
    const complete = this.#stepEntries().filter((entry) => !entry.pending.length);
    return complete.map((entry) => this.held(entry) ?? this.take(entry));
  }

  /** A new tab starts from the first step, unless a closed one left edits that were never made. */
  latest() {
    return this.#stepEntries().find((entry) => entry.pending.length);
  }

  /** @param {string} key Of the entry that its step opens from now on. */
  markLatest(key) {
    const entry = this.read(key);
    if (entry) this.#store.write(this.#keyOfStep(entry.document), key);
  }

  /**
   * @param {Snapshot} snapshot
   * @param {Edit[]} pending
   */
  keep(snapshot, pending = []) {
    if (!snapshot.edited && !pending.length) {
      this.#forget(snapshot);
      return { key: "", changed: false };
    }
    const kept = super.keep(snapshot, pending);
    if (kept.changed) this.markLatest(kept.key);
    return kept;
  }

  dropPending() {
    super.dropPending();
    for (const entry of this.#stepEntries()) {
      if (!entry.edited && !entry.pending.length && !entry.name) this.remove(entry.key);
    }
  }

  /** @param {Snapshot} snapshot Of a step that is as it was prepared again. An entry that was given a name stays. */
  #forget({ entry: id, document }) {
    const hold = this.holds.get(id);
    this.holds.delete(id);
    const entry = hold && this.read(hold.key);
    if (!entry || entry.stamp !== hold.stamp) return;
    if (!entry.name) this.remove(entry.key);
    const step = this.#keyOfStep(document);
    if (this.#store.text(step) === entry.key) this.#store.remove(step);
  }

  #stepEntries() {
    const keys = this.#store.keys(this.#prefix).map((step) => this.#store.text(this.#prefix + step) ?? "");
    return keys.flatMap((key) => this.read(key) ?? []);
  }

  /** @param {SceneDocument} document Unchecked. */
  #keyOfStep(document) {
    return this.#prefix + (document?.knobs?.step ?? 0);
  }
}
