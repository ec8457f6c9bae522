// What the build has drawn of each page.

/** @import { Spec } from "../../js/types.js" */
/** @typedef {{changes: Spec, footer: Spec | null}} Opening As linclass_app/hosts/worker/rehearsal.py gives it. */

/** The scene of the page that plays any deck. */
export const READER = "/deck";

export class Openings {
  /** @type {Map<string, Promise<Opening | null>>} */
  #known;
  #read;

  /**
   * @param {import("./host.js").Site} site
   * @param {import("../../js/keeping/store.js").Store} store What all of the browser's tabs share.
   * @param {[string, Opening]} first The loaded page's route and opening.
   */
  constructor({ read }, store, [route, opening]) {
    this.#read = read;
    this.store = store;
    this.#known = new Map([[route, Promise.resolve(opening)]]);
  }

  /** @param {string} route Resolves to null if it cannot be fetched now. */
  of(route) {
    const failed = () => (this.#known.delete(route), null);
    const opening = this.#known.get(route) ?? this.#read(`page-${route}.bin`).catch(failed);
    this.#known.set(route, opening);
    return opening;
  }
}
