// Scenes kept in the browser. Each tab has its own, with their undo, and shelves the main one in My scenes.

import { standing } from "../pending.js";
import { FULL, newId, Shelf } from "./shelf.js";
import { attempt, isObject, parseScene, Store } from "./store.js";

/** @import { Label, News, Saved, Spec } from "../types.js" */

const MAIN = "main";
const TAB = "v2/tab/";
const FROM_VERSION_1 = "Earlier scene";

/** @type {() => Label} */
const earlierLabel = () => ({ id: newId(), entry: newId(), title: FROM_VERSION_1, edited: true });
/** @type {(present: Label) => Saved["history"]} */
const startingAt = (present) => ({ present, past: [], future: [] });

export class BrowserStorage {
  shelf;
  #tab;
  #shared;

  /** @param {string} prefix Of every key. */
  constructor(prefix) {
    this.#tab = new Store("sessionStorage", prefix);
    this.#shared = new Store("localStorage", prefix);
    this.shelf = new Shelf(this.#shared);
    this.stores = { shared: this.#shared, tab: this.#tab };
    this.#shelveVersion1();
  }

  /**
   * @param {string} scene
   * @returns {Saved}
   */
  load(scene) {
    const text = this.#textOf(scene);
    if (text === null) return (scene === MAIN && this.#latest()) || { document: null, pending: [] };
    // The engine refuses an empty document, so damage is put aside and reported like any other that it cannot open.
    const { document, pending, history, holds } = parseScene(text) ?? { document: {}, pending: [] };
    if (scene === MAIN) this.shelf.holds = attempt(() => new Map(holds)) ?? new Map();
    return { document, pending, history: isSound(history) ? history : startingAt(earlierLabel()) };
  }

  /**
   * @param {string} scene
   * @param {Saved} saved
   * @param {News} news
   */
  save(scene, saved, news) {
    const notice = scene === MAIN ? this.#shelve(saved, news) : undefined;
    const whole = { ...saved, holds: scene === MAIN ? [...this.shelf.holds] : [] };
    const history = saved.history && startingAt(saved.history.present);
    // Version 1's copy must not be taken for this tab's scene again.
    this.#tab.remove(scene);
    return this.#tab.write(TAB + scene, whole) || this.#tab.write(TAB + scene, { ...whole, history }) ? notice : FULL;
  }

  /** @param {string} scene */
  setAside(scene) {
    const text = this.#textOf(scene);
    if (text === null || !this.#shared.write(`${scene}:unreadable`, text)) return;
    if (text === this.#shared.text(scene)) this.#shared.remove(scene);
  }

  /** @param {string} scene The last two keys are version 1's. */
  #textOf(scene) {
    return this.#tab.text(TAB + scene) ?? this.#tab.text(scene) ?? this.#shared.text(scene);
  }

  #latest() {
    const entry = this.shelf.latest();
    if (!entry) return null;
    const { document, ...present } = this.shelf.take(entry);
    return { document, pending: entry.pending, history: startingAt(present) };
  }

  /**
   * @param {Saved} saved
   * @param {News} news
   */
  #shelve({ document, history, pending }, { left, isOwn, isStranded }) {
    if (!document || !history) return;
    const stranded = isStranded ? standing(pending) : [];
    const earlier = left.map((moment) => this.shelf.keep(moment, [], true));
    const present = this.shelf.keep({ ...history.present, document }, stranded);
    const isNew = present.changed || present.key !== this.shelf.current;
    this.shelf.current = present.key;
    this.shelf.isFull = [present, ...earlier].some(({ key }) => !key);
    // Following a link must not decide what the next tab opens.
    if (isOwn ? isNew : present.changed && history.present.edited) this.shelf.markLatest(present.key);
    if (!pending.length && !this.shelf.isFull) this.shelf.dropPending();
    return [present, ...earlier].find(({ notice }) => notice)?.notice;
  }

  /** What cannot be read stays where it is, for `load` to offer and the engine to explain. */
  #shelveVersion1() {
    const kept = parseScene(this.#shared.text(MAIN));
    if (kept?.document?.version !== 1) return;
    const { key } = this.shelf.keep({ ...earlierLabel(), document: kept.document }, kept.pending);
    if (!key) return;
    if (this.#tab.text(MAIN) === this.#shared.text(MAIN)) this.#tab.remove(MAIN);
    this.#shared.remove(MAIN);
    this.shelf.markLatest(key);
  }
}

/** @param {Spec | undefined} history */
function isSound(history) {
  const sides = [history?.past, history?.future];
  return isObject(history?.present) && sides.every((side) => Array.isArray(side) && side.every(isObject));
}
