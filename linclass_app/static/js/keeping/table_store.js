// Large tables in IndexedDB, each stored once under its hash, for as long as a stored scene or an open tab needs it.

import { newId } from "./scene_store.js";
import { attempt } from "./store.js";

/** @import { Store } from "./store.js" */

const TABLES = "tables";
// A tab cannot see another's undo history, so each notes the tables that it uses.
const IN_USE = "v4/tables/";
const WHILE_OPEN_MS = 7 * 24 * 3600 * 1000;
const FOR_A_RELOAD_MS = 60_000;

export class TableStore {
  /** @type {Promise<IDBDatabase> | undefined} */
  #database;
  /** @type {string[]} */
  #inUse = [];
  #key = IN_USE + newId();
  #name;
  #stores;

  /**
   * @param {string} prefix Of every key.
   * @param {{shared: Store, tab: Store}} stores Where the scenes are.
   */
  constructor(prefix, stores) {
    this.#name = `${prefix}v4`;
    this.#stores = stores;
    window.addEventListener("pagehide", () => this.#noteUse(FOR_A_RELOAD_MS));
    window.addEventListener("pageshow", () => this.#noteUse(WHILE_OPEN_MS));
  }

  /**
   * @param {string} hash
   * @returns {Promise<ArrayBuffer | undefined>}
   */
  read(hash) {
    return this.#ask("readonly", (tables) => tables.get(hash));
  }

  /** @param {string} hash */
  async has(hash) {
    return Boolean(await this.#ask("readonly", (tables) => tables.count(hash)));
  }

  /**
   * @param {string} hash
   * @param {ArrayBuffer} data
   * @returns {Promise<boolean>} Whether there was room.
   */
  async write(hash, data) {
    await this.deleteUnused();
    return Boolean(await this.#ask("readwrite", (tables) => tables.put(data, hash)));
  }

  /** @param {string[]} hashes The tables of this tab's scenes and of their steps of undo. */
  markInUse(hashes) {
    this.#inUse = hashes;
    this.#noteUse(WHILE_OPEN_MS);
  }

  async deleteUnused() {
    const { shared, tab } = this.#stores;
    for (const id of shared.keys(IN_USE)) {
      const until = attempt(() => JSON.parse(shared.text(IN_USE + id) ?? "").until);
      if (!(until > Date.now())) shared.remove(IN_USE + id);
    }
    /** @type {string[] | undefined} */
    const hashes = await this.#ask("readonly", (tables) => tables.getAllKeys());
    if (!hashes?.length) return;
    const texts = [shared, tab].flatMap((store) => store.keys("").map((key) => store.text(key) ?? ""));
    const unused = hashes.filter((hash) => ![...this.#inUse, ...texts].some((text) => text.includes(hash)));
    await Promise.all(unused.map((hash) => this.#ask("readwrite", (tables) => tables.delete(hash))));
  }

  /** @param {number} milliseconds */
  #noteUse(milliseconds) {
    const { shared } = this.#stores;
    if (this.#inUse.length) shared.write(this.#key, { tables: this.#inUse, until: Date.now() + milliseconds });
    else shared.remove(this.#key);
  }

  /**
   * @param {IDBTransactionMode} mode
   * @param {(tables: IDBObjectStore) => IDBRequest} makeRequest
   * @returns {Promise<any>} The request's result, or undefined if storage is full or forbidden.
   */
  async #ask(mode, makeRequest) {
    try {
      const transaction = (await (this.#database ??= openDatabase(this.#name))).transaction(TABLES, mode);
      const request = makeRequest(transaction.objectStore(TABLES));
      await new Promise((resolve, reject) => Object.assign(transaction, { oncomplete: resolve, onabort: reject }));
      return request.result;
    } catch {
      this.#database = undefined; // clearing the site's data closes it
      return undefined;
    }
  }
}

/** @type {(name: string) => Promise<IDBDatabase>} */
function openDatabase(name) {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open(name, 1);
    request.onupgradeneeded = () => request.result.createObjectStore(TABLES);
    request.onerror = reject;
    request.onsuccess = () => {
      request.result.onversionchange = () => request.result.close();
      resolve(request.result);
    };
  });
}
