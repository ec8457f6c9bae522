// One scene as the stage would hand it to an engine that has lost it: its document, and the recent steps of undo.

/** @import { Snapshot, Saved, SceneDocument, Spec } from "../types.js" */

// This fits in one message to the engine beside the largest deck. The largest scene takes under half of it.
const MOST_CHARACTERS = 600_000;

/** @type {WeakMap<object, number>} */
const lengths = new WeakMap();

/** @param {object} value */
function lengthOf(value) {
  const length = lengths.get(value) ?? JSON.stringify(value).length;
  lengths.set(value, length);
  return length;
}

export class Recollection {
  /** Whether the engine has described it. What came from storage may be anything. */
  isChecked = false;
  /** Whether storage lacks something. */
  hasNews = false;
  /** @type {SceneDocument | null} */
  document;
  /** @type {Snapshot[]} The last snapshots of entries, which storage still lacks. */
  left = [];
  /** @type {Saved["history"]} */
  #history;
  /** @type {Spec} The history as the engine last described it. */
  #told = { left: {} };

  /** @param {Saved} saved */
  constructor({ document, history }) {
    this.document = document;
    this.#history = history;
  }

  /** @returns {Record<string, Spec>} The decks that were open before, as they were left, by a snapshot's id. */
  get closed() {
    return this.#told.closed ?? {};
  }

  /**
   * The engine sends the snapshots that came and went between two answers. One too large for that merges with the next.
   * @param {SceneDocument} document
   * @param {Spec} told
   * @returns {boolean} Whether anything has changed.
   */
  update(document, told) {
    if (document === this.document && told === this.#told) return false;
    const { present, past = [], future = [] } = this.#history ?? {};
    /** @type {Snapshot[]} */
    const left = Object.values(told.left);
    /** @type {Snapshot[]} */
    const unseen = Object.values(told.unseen ?? {});
    const snapshots = [...past, ...future, { ...present, document: this.document }, ...left, ...unseen];
    const seen = new Map(snapshots.map((snapshot) => [snapshot.id, snapshot]));
    /** @type {(ids: string[]) => any[]} */
    const recalled = (ids) => ids.flatMap((id) => seen.get(id) ?? []);
    this.left.push(...left.filter(({ id }) => !(id in this.#told.left)));
    this.#history = { present: told.present, past: recalled(told.past), future: recalled(told.future) };
    [this.document, this.#told] = [document, told];
    this.isChecked = true;
    return true;
  }

  /** @param {boolean} whole Whether there was room for all of it. If not, the next save tries again. */
  markSaved(whole) {
    this.hasNews = !whole;
    if (whole) this.left = [];
  }

  /** @returns {Omit<Saved, "pending">} With as many of the nearest steps as there is room for. */
  saved() {
    const { document } = this;
    if (!document || !this.#history) return { document };
    let room = MOST_CHARACTERS - lengthOf(document);
    /** @param {Snapshot[]} snapshots */
    const nearest = (snapshots) =>
      snapshots.slice(snapshots.findLastIndex((snapshot) => (room -= lengthOf(snapshot)) < 0) + 1);
    const { present, past, future } = this.#history;
    return { document, history: { present, past: nearest(past), future: nearest(future) } };
  }
}
