// The steps of lessons that the visitor has done. Each has a key of its own, so no tab writes over another's.

/** @import { Store } from "./store.js" */

const DONE = "v5/done/";

export class CompletedSteps {
  #store;

  /** @param {Store} [store] Without one, nothing is kept. */
  constructor(store) {
    this.#store = store;
  }

  /** @type {(route: string, step: number) => void} */
  add(route, step) {
    this.#store?.write(`${DONE}${route}/${step}`, "true");
  }

  /** @type {(route: string, steps: number) => number[]} The steps of a lesson that are not done yet. */
  missing(route, steps) {
    return [...Array(steps).keys()].filter((step) => this.#store?.text(`${DONE}${route}/${step}`) !== "true");
  }
}
