// Keeps the engine's decks and answers in step with the browser's storage, and so with other tabs.
// The engine makes every change. What it sends is stored, and what another tab has stored is handed to it.

import { isObject } from "../keeping/store.js";
import { ANSWERS, DECK } from "./library.js";

/** @import { Stage } from "../stage.js" */
/** @import { PagePlace, Spec } from "../types.js" */
/** @import { KeptDeck, Library } from "./library.js" */

const NO_ROOM =
  "This browser's storage is full, so that is kept only in this tab. Delete a scene or a deck to make room.";

/** @param {unknown} value The same text for equal values, in whatever order their keys came. */
const canonical = (value) =>
  JSON.stringify(value, (_, part) =>
    isObject(part) && !Array.isArray(part)
      ? Object.fromEntries(Object.entries(part).sort(([a], [b]) => (a < b ? -1 : 1)))
      : part,
  );

export class Keeper {
  /** @type {{key: string, step: string} | null} The step whose page the teacher has gone to, to retake it. */
  retaking = null;
  /** @type {Map<string, {place: PagePlace, papers?: Spec | null}>} By scene, with the papers last looked at. */
  #watched = new Map();
  /** How many edits that open something are on their way. Until they are made, the engine's papers are out of date. */
  #opening = 0;
  /** @type {Set<string>} The stamps of what the engine would not open. */
  #refused = new Set();
  #session;

  /**
   * @param {Stage} stage
   * @param {Library} library
   * @param {PagePlace} studio The editor's page.
   * @param {AbortSignal} signal
   */
  constructor({ session }, library, studio, signal) {
    this.#session = session;
    this.library = library;
    this.studio = studio;
    session.on("state", () => this.#look(), signal);
    window.addEventListener("storage", ({ key, newValue }) => this.#heard(key ?? "", newValue), { signal });
  }

  /** @returns {Spec | undefined} Those of the editor's page in this tab. */
  get papers() {
    return this.#session.documentOf(this.studio.scene)?.papers;
  }

  /** @param {string} key A deck's. Return the stamp of the version that the editor's page last took in or wrote. */
  seenStamp(key) {
    return this.library.seen(`${this.studio.scene} ${DECK}${key}`);
  }

  /** @param {PagePlace} place A page that has just been shown. */
  watch({ page, scene }) {
    const isKnown = this.#watched.get(scene)?.papers !== undefined;
    this.#watched.set(scene, { place: { page, scene }, papers: isKnown ? null : undefined });
  }

  /**
   * Send the editor's page an edit that opens a deck.
   * @param {string} name
   * @param {unknown} [value]
   * @param {KeptDeck} [from] The entry that the edit carries.
   * @returns {Promise<string>} The refusal, if any.
   */
  open(name, value = null, from = undefined) {
    const key = from && `${this.studio.scene} ${DECK}${from.key}`;
    return this.#hand(this.studio, name, value, () => key && from.stamp && this.library.see(key, from.stamp));
  }

  /** @type {(place: PagePlace, name: string, value: unknown, then: () => void) => Promise<string>} */
  async #hand(place, name, value, then) {
    this.#opening++;
    const refusal = await this.#session.act(place, name, value);
    this.#opening--;
    if (!refusal) then();
    this.#watched.set(place.scene, { place, papers: null });
    this.#look();
    return refusal;
  }

  /** @type {(key: string, value: string | null) => void} */
  #heard(key, value) {
    // Another tab has deleted the open deck, which must not be written back.
    if (value === null && key.endsWith(DECK + this.papers?.key)) this.open("deck.close");
    if (!key.includes(DECK) && !key.includes(ANSWERS)) return;
    for (const watched of this.#watched.values()) watched.papers &&= null;
    this.#look();
  }

  #look() {
    for (const watched of this.#watched.values()) {
      const document = this.#session.documentOf(watched.place.scene);
      const papers = document?.papers ?? null;
      if (this.#opening || !document || papers === watched.papers) continue;
      const isFirst = watched.papers === undefined;
      watched.papers = papers;
      if (papers) this.#keep(watched.place, papers);
      else if (isFirst) this.#openLatest();
    }
  }

  async #openLatest() {
    const { latest } = this.library;
    if (latest) this.#session.notify(await this.open("deck.open", latest, latest));
  }

  /** @type {(place: PagePlace, papers: Spec) => void} */
  #keep(place, { key, id, own, deck, sheets }) {
    // A single step is a figure in a course page, and would only clutter the list.
    if (deck && (own || deck.title || deck.steps.length > 1)) {
      this.#reconcile(place, DECK + key, { deck, own }, (kept) => ["deck.open", { ...kept, key }]);
      if (!document.hidden) this.library.markLatest(key);
    }
    if (!own)
      this.#reconcile(place, ANSWERS + id, sheets.length ? { sheets } : null, (kept) => ["deck.sheets", kept.sheets]);
  }

  /**
   * @param {PagePlace} place
   * @param {string} key
   * @param {Spec | null} ours What the engine has; null if it has nothing yet.
   * @param {(kept: Spec) => [string, unknown]} handing The edit that gives it what is stored.
   */
  async #reconcile(place, key, ours, handing) {
    const { library } = this;
    const [kept, name] = [library.read(key), `${place.scene} ${key}`];
    if (this.#opening) return;
    if (kept && ours && Object.keys(ours).every((part) => canonical(ours[part]) === canonical(kept[part])))
      return library.see(name, kept.stamp);
    if (kept && !this.#refused.has(kept.stamp) && (!ours || kept.stamp !== library.seen(name))) {
      this.#refused.add(kept.stamp);
      const refusal = await this.#hand(place, ...handing(kept), () => {
        library.see(name, kept.stamp);
        // Answers that were all to another deck leave the engine with none, and must not be offered for ever.
        if (ours || this.#session.documentOf(place.scene)?.papers?.sheets.length) this.#refused.delete(kept.stamp);
      });
      if (refusal) this.#session.notify(`What this browser had kept could not be opened. ${refusal}`);
    } else if (ours) {
      if (kept && this.#refused.has(kept.stamp)) library.setAside(key);
      const stamp = library.write(key, ours);
      if (stamp) library.see(name, stamp);
      else this.#session.notify(NO_ROOM);
    }
  }
}
