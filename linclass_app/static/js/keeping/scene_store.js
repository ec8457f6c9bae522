// My scenes: the entries that all of a browser's tabs share.
//
// Every write gives an entry a new stamp. A tab writes over an entry only if it has the stamp that the tab last saw;
// otherwise another tab has changed it, and this one carries on in a copy.

import { parseScene } from "./store.js";

/** @import { Store } from "./store.js" */
/** @import { Edit, Snapshot, SceneDocument } from "../types.js" */

/**
 * @typedef {object} StoredScene
 * @property {string} key
 * @property {string} stamp
 * @property {number} time Of the last change, in milliseconds.
 * @property {string} title Where it came from.
 * @property {string} name What the visitor has called it, if anything.
 * @property {boolean} edited
 * @property {SceneDocument} document
 * @property {Edit[]} pending
 * @property {string} [lesson] The route of the lesson that it is a step of.
 *
 * @typedef {{key: string, stamp: string, moment?: string}} Hold An entry as this tab last read or wrote it.
 *   It names no snapshot while the entry has pending edits.
 */

export const MAX_NAME_LENGTH = 60;
export const FULL =
  "This browser's storage is full, so your latest changes are not in My scenes. " +
  "Delete a scene there, or save this one as a file from Share.";
const FORKED = "Another tab has changed this scene too. My scenes keeps both.";
const ENTRY = "v2/entry/";
const LATEST = "v2/latest";
const MOST_UNTOUCHED = 5;
// As many as the engine has steps of undo.
const MOST_HOLDS = 100;

export const newId = () => Math.random().toString(36).slice(2).padEnd(11, "0");
/** @param {StoredScene} entry */
export const isUntouched = (entry) => !entry.edited && !entry.name && !entry.pending.length;
/** @param {StoredScene} entry */
export const nameOf = (entry) => String(entry.name || entry.title);

export class SceneStore {
  /** @type {Map<string, Hold>} By the engine's id for the entry. */
  holds = new Map();
  /** The key of the entry on the board. */
  current = "";
  /** Whether the last change could not be written. */
  isFull = false;
  #lastTime = 0;
  #store;
  #lesson;

  /**
   * @param {Store} store
   * @param {string} [lesson] The route of the lesson whose steps it writes.
   */
  constructor(store, lesson) {
    this.#store = store;
    this.#lesson = lesson;
  }

  get isForbidden() {
    return this.#store.isForbidden;
  }

  /** The newest first. */
  entries() {
    const entries = this.#store.keys(ENTRY).flatMap((key) => this.read(key) ?? []);
    return entries.sort((a, b) => b.time - a.time);
  }

  /** @param {string} key */
  read(key) {
    const kept = parseScene(this.#store.text(ENTRY + key));
    return kept && /** @type {StoredScene} */ ({ ...kept, key });
  }

  /** The one that a new tab starts from. */
  latest() {
    const marked = this.read(this.#store.text(LATEST) ?? "");
    return marked ?? this.entries().find((entry) => !entry.lesson && !isUntouched(entry));
  }

  /** @param {string} key */
  markLatest(key) {
    this.#store.write(LATEST, key);
  }

  /**
   * Take hold of an entry, so that this tab's changes go to it.
   * @param {StoredScene} entry
   * @returns {Snapshot}
   */
  take({ key, stamp, title, edited, document, pending }) {
    const snapshot = { id: newId(), entry: newId(), title, edited, document };
    this.#hold(snapshot.entry, { key, stamp, moment: pending.length ? undefined : snapshot.id });
    return snapshot;
  }

  /**
   * @param {StoredScene} entry
   * @returns {Snapshot | undefined} If this tab holds the entry as it is stored.
   */
  held({ stamp, title, edited, document }) {
    const [entry, hold] = [...this.holds].findLast(([, each]) => each.stamp === stamp) ?? [];
    return entry && hold?.moment ? { id: hold.moment, entry, title, edited, document } : undefined;
  }

  /**
   * @param {Snapshot} snapshot
   * @param {Edit[]} pending Edits on top of it that the engine has not made.
   * @returns {{key: string, changed: boolean, notice?: string}}
   */
  keep({ id, entry: held, title, edited, document }, pending = [], isLeaving = false) {
    const hold = this.holds.get(held);
    const old = hold && this.read(hold.key);
    const forked = Boolean(old && old.stamp !== hold.stamp);
    // What was on the board a moment ago must stay within reach, whatever another tab has made of its entry.
    const isDisplaced = forked && isLeaving && hold?.key === this.current;
    if (hold?.moment === id && !pending.length && !isDisplaced) return { key: hold.key, changed: false };
    const entry = {
      key: hold && !forked ? hold.key : newId(),
      stamp: newId(),
      time: this.#now(),
      title,
      name: old?.name && forked ? copyName(old, this.entries()) : (old?.name ?? ""),
      edited: edited || Boolean(old?.edited),
      document,
      pending,
      lesson: this.#lesson,
    };
    if (!this.write(entry)) return { key: "", changed: false, notice: FULL };
    // An entry that was opened twice has two holds.
    for (const other of this.holds.values()) if (!forked && other.stamp === old?.stamp) other.stamp = entry.stamp;
    this.#hold(held, { key: entry.key, stamp: entry.stamp, moment: pending.length ? undefined : id });
    if (!old) this.#prune(entry);
    return { key: entry.key, changed: true, notice: forked ? FORKED : undefined };
  }

  /** Call when no edit is pending: any still stored were made, and led to another entry. */
  dropPending() {
    for (const hold of this.holds.values()) {
      const entry = hold.moment === undefined && this.read(hold.key);
      if (entry && entry.stamp === hold.stamp) this.write({ ...entry, pending: [] });
      hold.moment ??= "";
    }
  }

  /** @param {StoredScene} entry Whether this tab shows it as it is stored. */
  isOnBoard({ key, stamp }) {
    return key === this.current && [...this.holds.values()].some((hold) => hold.stamp === stamp);
  }

  /**
   * @param {StoredScene} entry
   * @returns {boolean} Whether there was room, if need be after dropping entries that nobody edited or named.
   */
  write({ key, ...entry }) {
    if (this.#store.write(ENTRY + key, entry)) return true;
    for (const other of this.entries()) if (other.key !== key && isUntouched(other)) this.remove(other.key);
    return this.#store.write(ENTRY + key, entry);
  }

  /** @param {StoredScene} entry */
  copy(entry) {
    return this.write({
      ...entry,
      key: newId(),
      stamp: newId(),
      time: this.#now(),
      name: copyName(entry, this.entries()),
    });
  }

  /** @param {string} key */
  remove(key) {
    this.#store.remove(ENTRY + key);
  }

  /** One save may write several entries within a millisecond, and their times are what orders them. */
  #now() {
    return (this.#lastTime = Math.max(Date.now(), this.#lastTime + 1));
  }

  /**
   * @param {string} id
   * @param {Hold} hold
   */
  #hold(id, hold) {
    this.holds.delete(id);
    this.holds = new Map([...this.holds, /** @type {[string, Hold]} */ ([id, hold])].slice(-MOST_HOLDS));
  }

  /** @param {StoredScene} newcomer */
  #prune(newcomer) {
    const same = JSON.stringify(newcomer.document);
    let room = MOST_UNTOUCHED - Number(isUntouched(newcomer));
    for (const entry of this.entries().filter(isUntouched)) {
      if (entry.key === newcomer.key) continue;
      if (JSON.stringify(entry.document) === same || room-- <= 0) this.remove(entry.key);
    }
  }
}

/** @type {(entry: StoredScene, others: StoredScene[]) => string} */
function copyName(entry, others) {
  const taken = new Set(others.map(nameOf));
  for (let number = 1; ; number++) {
    const suffix = number > 1 ? ` (copy ${number})` : " (copy)";
    const name = nameOf(entry).slice(0, MAX_NAME_LENGTH - suffix.length) + suffix;
    if (!taken.has(name)) return name;
  }
}
