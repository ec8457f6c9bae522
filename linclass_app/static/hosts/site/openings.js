// What the build has drawn of each page, and whether that is true for this visitor.

import { ANSWERS, DECK } from "../../js/decks/library.js";

/** @import { Spec } from "../../js/types.js" */
/** @typedef {{changes: Spec, footer: Spec | null}} Opening As linclass_app/hosts/worker/rehearsal.py gives it. */

/** The scene of the page that plays any deck. */
export const READER = "/deck";

export class Openings {
  /** @type {Map<string, Promise<Opening | null>>} */
  #known;
  #read;
  #store;

  /**
   * @param {import("./host.js").Site} site
   * @param {import("../../js/keeping/store.js").Store} store What all of the browser's tabs share.
   * @param {[string, Opening]} first The loaded page's route and opening.
   */
  constructor({ read }, store, [route, opening]) {
    this.#read = read;
    this.#store = store;
    this.#known = new Map([[route, Promise.resolve(opening)]]);
  }

  /** @param {string} route Resolves to null if it cannot be fetched now. */
  of(route) {
    const failed = () => (this.#known.delete(route), null);
    const opening = this.#known.get(route) ?? this.#read(`page-${route}.bin`).catch(failed);
    this.#known.set(route, opening);
    return opening;
  }

  /**
   * @param {Spec} request The first on a connection.
   * @returns {Promise<Spec | null>} The changes that answer it, unless the visitor has changed the page's scene.
   */
  async answering({ page, edits, saved = {}, histories = {} }) {
    const changes = (await this.of(page))?.changes;
    if (!changes) return null;
    const [[scene, document]] = Object.entries(changes.documents[0]);
    const [kept, history] = [saved[scene], histories[scene]];
    const signsOfChange = [
      kept && JSON.stringify(kept) !== JSON.stringify(document),
      edits.some((/** @type {Spec} */ edit) => edit.scene === scene),
      history?.past.length || history?.future.length || history?.steps,
      // Answers to a deck, and decks to open, are kept apart from the scene.
      document.papers && this.#store.text(ANSWERS + document.papers.id),
      scene === READER && this.#store.keys(DECK).length,
    ];
    if (signsOfChange.some(Boolean)) return null;
    const told = { ...changes.histories[0][scene], ...(history && { present: history.present }) };
    return { ...changes, histories: [{ [scene]: told }] };
  }
}
