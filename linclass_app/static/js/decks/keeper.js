// Keeps the engine's decks and answers in step with the browser's storage, and so with other tabs.
// The engine makes every change. What it sends is stored, and what another tab has stored is handed to it.

import { newId } from "../keeping/scene_store.js";
import { ANSWERS, copyTitle, DECK } from "./library.js";
import { digest, mergedSheets } from "./merging.js";

/** @import { Stage } from "../stage.js" */
/** @import { PagePlace, Spec } from "../types.js" */
/** @import { KeptDeck, Library } from "./library.js" */

const NO_ROOM =
  "This browser's storage is full, so that is kept only in this tab. Delete a scene or a deck to make room.";
const BOTH_KEPT = "Another tab has changed this deck too. My decks keeps yours as a copy.";

/**
 * A deck, or the answers to one.
 * @typedef {object} Part
 * @property {string} key In storage.
 * @property {Spec | null} ours What the engine has; null if it has nothing yet.
 * @property {(kept: Spec) => Spec} contents The same of what is stored.
 * @property {(kept: Spec) => [string, unknown]} handing The edit that gives the engine what is stored.
 * @property {(kept: Spec) => boolean} keepBoth For when this tab and another have each changed it. False if no room.
 */

const STOPPED_A_TAB = "Another tab stopped while it opened your last deck, so this one did not try. It is in My decks.";

export class Keeper {
  /** @type {{key: string, step: string} | null} The step whose page the teacher has gone to, to retake it. */
  retaking = null;
  /** @type {Map<string, {place: PagePlace, openDeck?: Spec | null}>} By scene, with the open deck last looked at. */
  #watched = new Map();
  /** How many edits that open something are on their way. Until they are made, the engine's open deck is out of date. */
  #opening = 0;
  /** @type {Set<string>} The stamps of what the engine would not open. */
  #refused = new Set();
  /** @type {Set<string>} The ids of the closed decks that have been stored. */
  #closed = new Set();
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
  get openDeck() {
    return this.#session.documentOf(this.studio.scene)?.papers;
  }

  /** @param {string} key A deck's. Return the stamp of the version that the editor's page last took in or wrote. */
  seenStamp(key) {
    return this.library.seen(`${this.studio.scene} ${DECK}${key}`);
  }

  /** @param {PagePlace} place A page that has just been shown. */
  watch({ page, scene }) {
    const isKnown = this.#watched.get(scene)?.openDeck !== undefined;
    this.#watched.set(scene, { place: { page, scene }, openDeck: isKnown ? null : undefined });
  }

  /**
   * Send the editor's page an edit that opens a deck.
   * @param {string} name
   * @param {unknown} [value]
   * @param {KeptDeck} [from] The entry that the edit carries.
   * @returns {Promise<string>} The refusal, if any.
   */
  open(name, value = null, from = undefined) {
    return this.#hand(this.studio, name, value, () => {
      if (!from?.stamp) return;
      this.library.see(
        `${this.studio.scene} ${DECK}${from.key}`,
        from.stamp,
        digest({ deck: from.deck, own: from.own }),
      );
    });
  }

  /** @type {(place: PagePlace, name: string, value: unknown, then: () => void) => Promise<string>} */
  async #hand(place, name, value, then) {
    this.#opening++;
    const refusal = await this.#session.act(place, name, value);
    this.#opening--;
    if (!refusal) then();
    this.#watched.set(place.scene, { place, openDeck: null });
    this.#look();
    return refusal;
  }

  /** @type {(key: string, value: string | null) => void} */
  #heard(key, value) {
    // Another tab has deleted the open deck, which must not be written back.
    if (value === null && key.endsWith(DECK + this.openDeck?.key)) this.open("deck.close");
    if (!key.includes(DECK) && !key.includes(ANSWERS)) return;
    for (const watched of this.#watched.values()) watched.openDeck &&= null;
    this.#look();
  }

  #look() {
    for (const watched of this.#watched.values()) {
      const document = this.#session.documentOf(watched.place.scene);
      const openDeck = document?.papers ?? null;
      this.#keepClosed(watched.place);
      if (this.#opening || !document || openDeck === watched.openDeck) continue;
      const isFirst = watched.openDeck === undefined;
      watched.openDeck = openDeck;
      if (openDeck) this.#keep(watched.place, openDeck);
      else if (isFirst) this.#openLatest();
    }
  }

  async #openLatest() {
    const { latest } = this.library;
    if (!latest) return;
    if (this.library.dropHarmfulLatest()) return this.#session.notify(STOPPED_A_TAB);
    this.#session.notify(await this.open("deck.open", latest, latest));
    this.library.startTrial();
  }

  /** @param {PagePlace} place A deck's last edits and the opening of another may both come between two answers. */
  #keepClosed(place) {
    const closed = Object.entries(this.#session.closedOn(place.scene)).filter(([id]) => !this.#closed.has(id));
    for (const [id] of closed) this.#closed.add(id);
    for (const part of closed.flatMap(([, openDeck]) => this.#parts(openDeck))) {
      const name = `${place.scene} ${part.key}`;
      const wasDeleted = this.library.seen(name) !== null && !this.library.read(part.key);
      if (!wasDeleted && this.#hasChanged(name, part)) this.#store(name, part);
    }
  }

  /** @type {(place: PagePlace, openDeck: Spec) => void} */
  #keep(place, openDeck) {
    for (const part of this.#parts(openDeck)) this.#reconcile(place, part);
    if (isListed(openDeck) && !document.hidden) this.library.markLatest(openDeck.key);
  }

  /**
   * @param {Spec} openDeck
   * @returns {Part[]}
   */
  #parts(openDeck) {
    const { key, id, own, deck, sheets } = openDeck;
    const { library } = this;
    /** @type {Part} */
    const ofDeck = {
      key: DECK + key,
      ours: { deck, own },
      contents: (kept) => ({ deck: kept.deck, own: kept.own }),
      handing: (kept) => ["deck.open", { ...kept, key }],
      keepBoth: () => {
        if (!own) return true;
        this.#session.notify(BOTH_KEPT);
        return Boolean(library.write(DECK + newId(), { deck: { ...deck, title: copyTitle(deck.title) }, own }));
      },
    };
    /** @type {Part} */
    const ofAnswers = {
      key: ANSWERS + id,
      ours: sheets.length ? { sheets } : null,
      contents: (kept) => ({ sheets: kept.sheets }),
      handing: (kept) => ["deck.sheets", kept.sheets],
      keepBoth: (kept) =>
        !Array.isArray(kept.sheets) ||
        Boolean(library.write(ANSWERS + id, { sheets: mergedSheets(sheets, kept.sheets) })),
    };
    return [...(isListed(openDeck) ? [ofDeck] : []), ...(own ? [] : [ofAnswers])];
  }

  /** @type {(name: string, part: Part) => boolean} Whether the engine has changed it since it was last stored. */
  #hasChanged(name, { ours }) {
    if (!ours) return false;
    const base = this.library.base(name);
    return base === null ? this.library.seen(name) === null : base !== digest(ours);
  }

  /**
   * Write what the engine has, beside or into whatever another tab has written.
   * @param {string} name
   * @param {Part} part
   * @returns {boolean} Whether there was room.
   */
  #store(name, part) {
    const { library } = this;
    const { key, ours, contents, keepBoth } = part;
    const kept = library.read(key);
    if (!ours) return true;
    /** @type {string | null} */
    let stamp;
    if (kept && digest(contents(kept)) === digest(ours)) {
      stamp = kept.stamp;
    } else if (kept && this.#isOfAnotherTab(name, kept)) {
      if (!this.#hasChanged(name, part)) return true;
      // The stamp stays, since the engine has still to take in what is stored.
      stamp = keepBoth(kept) ? (library.seen(name) ?? "") : null;
    } else {
      if (kept && this.#refused.has(kept.stamp)) library.setAside(key);
      stamp = library.write(key, ours);
      if (ours.own || ours.sheets) library.askToPersist();
    }
    if (stamp === null) this.#session.notify(NO_ROOM);
    else library.see(name, stamp, digest(ours));
    return stamp !== null;
  }

  /** @type {(name: string, kept: Spec | null) => boolean} */
  #isOfAnotherTab(name, kept) {
    return kept !== null && !this.#refused.has(kept.stamp) && kept.stamp !== this.library.seen(name);
  }

  /** @type {(place: PagePlace, part: Part) => Promise<void>} */
  async #reconcile(place, part) {
    const { library } = this;
    const name = `${place.scene} ${part.key}`;
    if (this.#opening) return;
    // What is stored would replace the edits that are on their way, so it waits for them.
    if (this.#isOfAnotherTab(name, library.read(part.key)) && this.#session.hasPending(place.scene)) {
      this.#watched.set(place.scene, { place, openDeck: null });
      return;
    }
    if (!this.#store(name, part)) return;
    const kept = library.read(part.key);
    if (!kept || this.#refused.has(kept.stamp) || (part.ours && kept.stamp === library.seen(name))) return;
    this.#refused.add(kept.stamp);
    const refusal = await this.#hand(place, ...part.handing(kept), () => {
      library.see(name, kept.stamp, digest(part.contents(kept)));
      // Answers that were all to another deck leave the engine with none, and must not be offered for ever.
      if (part.ours || this.#session.documentOf(place.scene)?.papers?.sheets.length) this.#refused.delete(kept.stamp);
    });
    if (refusal) this.#session.notify(`What this browser had kept could not be opened. ${refusal}`);
  }
}

/** @param {Spec} openDeck A single step is a figure in a course page, and would only clutter the list. */
const isListed = ({ deck, own }) => Boolean(deck && (own || deck.title || deck.steps.length > 1));
