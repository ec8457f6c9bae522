// One scene as the stage would hand it to an engine that has lost it: its document, and the recent steps of undo.

/** @import { Moment, Saved, SceneDocument, Spec } from "../types.js" */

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
  /** @type {Moment[]} The last moments of entries, which storage still lacks. */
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

  /** @returns {Record<string, Spec>} The papers of the decks that were open before, as they were left, by a moment's id. */
  get closed() {
    return this.#told.closed ?? {};
  }

  /**
   * The engine sends the moments that came and went between two answers. One too large for that merges with the next.
   * @param {SceneDocument} document
   * @param {Spec} told
   * @returns {boolean} Whether anything has changed.
   */
  update(document, told) {
    if (document === this.document && told === this.#told) return false;
    const { present, past = [], future = [] } = this.#history ?? {};
    /** @type {Moment[]} */
    const left = Object.values(told.left);
    /** @type {Moment[]} */
    const unseen = Object.values(told.unseen ?? {});
    const moments = [...past, ...future, { ...present, document: this.document }, ...left, ...unseen];
    const seen = new Map(moments.map((moment) => [moment.id, moment]));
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
    /** @param {Moment[]} moments */
    const nearest = (moments) => moments.slice(moments.findLastIndex((moment) => (room -= lengthOf(moment)) < 0) + 1);
    const { present, past, future } = this.#history;
    return { document, history: { present, past: nearest(past), future: nearest(future) } };
  }
}
