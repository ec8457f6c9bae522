// Edits to a deck, or answers to it, that a tab could not send. The next new tab on that page makes them.

import { newId } from "./scene_store.js";
import { isObject, parseScene } from "./store.js";

/** @import { Store } from "./store.js" */
/** @import { Edit, SceneDocument } from "../types.js" */

/** In the tab's storage: what it last knew of each stored deck and its answers. See decks/library.js. */
export const SEEN = "v2/seen/";
export const BASE = "v3/base/";
// In local storage, the edits; in the tab's, the id that it stores them under.
const UNSENT = "v3/unsent/";

export class Unsent {
  #shared;
  #tab;

  /** @param {{shared: Store, tab: Store}} stores */
  constructor({ shared, tab }) {
    this.#shared = shared;
    this.#tab = tab;
  }

  /**
   * @param {string} scene
   * @param {SceneDocument} document
   * @param {Edit[]} pending
   * @returns {boolean} Whether there was room.
   */
  keep(scene, document, pending) {
    const id = this.#tab.text(UNSENT + scene) ?? newId();
    const starts = [SEEN, BASE].map((start) => `${start}${scene} `);
    const keys = starts.flatMap((start) => this.#tab.keys(start).map((rest) => start + rest));
    const seen = Object.fromEntries(keys.map((key) => [key, this.#tab.text(key)]));
    this.#tab.write(UNSENT + scene, id);
    return this.#shared.write(`${UNSENT}${scene} ${id}`, { document, pending, seen });
  }

  /** @param {string} scene Return what this tab has stored or taken over. */
  text(scene) {
    return this.#shared.text(`${UNSENT}${scene} ${this.#tab.text(UNSENT + scene)}`);
  }

  /** @param {string} scene Whose edits have all been made. */
  drop(scene) {
    const id = this.#tab.text(UNSENT + scene);
    if (id === null) return;
    this.#shared.remove(`${UNSENT}${scene} ${id}`);
    this.#tab.remove(UNSENT + scene);
  }

  /**
   * Carry on as a tab that left edits on this scene, if any did.
   * @param {string} scene
   */
  takeOver(scene) {
    const start = `${UNSENT}${scene} `;
    for (const id of this.#shared.keys(start)) {
      const kept = parseScene(this.#shared.text(start + id));
      if (!kept || !isObject(kept.seen)) continue;
      for (const [key, text] of Object.entries(kept.seen)) this.#tab.write(key, String(text));
      this.#tab.write(UNSENT + scene, id);
      return { document: kept.document, pending: kept.pending };
    }
    return undefined;
  }
}
