// Which folds the visitor has opened. They stay open on other pages, in other tabs and after a reload.

import { attempt } from "./store.js";

const KEY = "v1/folds";

export class OpenFolds {
  /** @type {Set<string>} By name. */
  #open = new Set();
  #store;

  /** @param {import("./store.js").Store} [store] Without one, they are remembered until the page is left. */
  constructor(store) {
    this.#store = store;
    this.#read();
  }

  /** @param {string} name */
  has(name) {
    return this.#open.has(name);
  }

  /** @type {(name: string, isOpen: boolean) => void} */
  set(name, isOpen) {
    this.#read(); // another tab may have opened more
    if (isOpen) this.#open.add(name);
    else this.#open.delete(name);
    this.#store?.write(KEY, { open: [...this.#open] });
  }

  #read() {
    const kept = attempt(() => JSON.parse(this.#store?.text(KEY) ?? "").open);
    if (Array.isArray(kept)) this.#open = new Set(kept);
  }
}
