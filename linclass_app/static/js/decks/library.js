// Decks and answers in the browser's storage. Each has a stamp, by which a tab tells that another has changed it.

import { newId } from "../keeping/scene_store.js";
import { attempt, isObject } from "../keeping/store.js";
import { BASE, SEEN } from "../keeping/unsent.js";

/** @import { Store } from "../keeping/store.js" */
/** @import { Spec } from "../types.js" */

/** @typedef {{key: string, deck: Spec, own: boolean, stamp: string, time: number}} KeptDeck */

export const DECK = "v2/deck/";
export const ANSWERS = "v2/answers/";
const LATEST = "v2/latest-deck";
const OPENING = "v3/opening-deck";
// A tab that still runs this long after it opened a deck has drawn it.
const TRIAL_MS = 500;

export class Library {
  #shared;
  #tab;
  /** @type {Map<string, string>} For a browser that lets the tab store nothing. */
  #seen = new Map();
  #hasAsked = false;

  /** @param {{shared: Store, tab: Store}} stores */
  constructor({ shared, tab }) {
    this.#shared = shared;
    this.#tab = tab;
  }

  get isForbidden() {
    return this.#shared.isForbidden;
  }

  /**
   * @param {string} key
   * @returns {Spec | null} Unchecked. One that is not even JSON has only a stamp, and the engine refuses it.
   */
  read(key) {
    const text = this.#shared.text(key);
    const kept = text === null ? null : attempt(() => JSON.parse(text));
    return text === null || isObject(kept) ? kept : { stamp: "damaged" };
  }

  /**
   * @param {string} key
   * @param {Spec} contents
   * @returns {string | null} Its new stamp; null if there was no room.
   */
  write(key, contents) {
    const stamp = newId();
    return this.#shared.write(key, { ...contents, stamp, time: Date.now() }) ? stamp : null;
  }

  /** @param {string} key What cannot be opened must not be lost at the next write. */
  setAside(key) {
    this.#shared.write(`unreadable:${key}`, this.#shared.text(key) ?? "");
  }

  /** @param {string} key A deck's. */
  remove(key) {
    this.#shared.remove(DECK + key);
  }

  /** @returns {KeptDeck[]} The last changed comes first. */
  decks() {
    const kept = this.#shared.keys(DECK).map((key) => /** @type {KeptDeck} */ ({ ...this.read(DECK + key), key }));
    return kept.sort((a, b) => b.time - a.time);
  }

  get latest() {
    return this.decks().find(({ key }) => key === this.#shared.text(LATEST));
  }

  /** Note that the latest deck is being drawn. The note stays only if that crashes or freezes the tab. */
  startTrial() {
    const end = () => this.#shared.remove(OPENING);
    this.#shared.write(OPENING, String(Date.now()));
    setTimeout(end, TRIAL_MS);
    window.addEventListener("pagehide", end, { once: true });
  }

  /** @returns {boolean} Whether the latest deck has stopped a tab. It is then the latest no longer. */
  dropHarmfulLatest() {
    const started = Number(this.#shared.text(OPENING));
    if (!started || Date.now() - started < 4 * TRIAL_MS) return false;
    for (const key of [OPENING, LATEST]) this.#shared.remove(key);
    return true;
  }

  /** @param {string} key The deck that a new tab opens. */
  markLatest(key) {
    this.#shared.write(LATEST, key);
  }

  /** @param {string} name The stamp that this tab last took in or wrote. */
  seen(name) {
    return this.#seen.get(SEEN + name) ?? this.#tab.text(SEEN + name);
  }

  /** @param {string} name The digest of what this tab had then. */
  base(name) {
    return this.#seen.get(BASE + name) ?? this.#tab.text(BASE + name);
  }

  /** @type {(name: string, stamp: string, base: string) => void} */
  see(name, stamp, base) {
    for (const [key, text] of Object.entries({ [SEEN + name]: stamp, [BASE + name]: base })) {
      this.#seen.set(key, text);
      this.#tab.write(key, text);
    }
  }

  /** Ask the browser not to clear its storage. It may refuse, and Firefox asks the visitor, so this waits for work. */
  askToPersist() {
    if (this.#hasAsked) return;
    this.#hasAsked = true;
    navigator.storage?.persist?.().catch(() => {});
  }
}

/** @param {KeptDeck} entry Unchecked. */
export const titleOf = ({ deck }) => String(deck?.title || "Untitled deck");

/** @param {string} title Within the 80 characters that a title may have. */
export const copyTitle = (title) => `${title.slice(0, 73)} (copy)`.trim();

/** @type {(entry: KeptDeck) => Spec[]} */
export const stepsOf = ({ deck }) => (Array.isArray(deck?.steps) ? deck.steps : []);
