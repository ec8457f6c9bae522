// A transport that answers for an engine that has not started, with a page's opening picture.
// Edits stay with the stage meanwhile, which hands them over on the next connection, as it does to a restarted server.

import { ANSWERS, DECK } from "../decks/library.js";
import { newId } from "../keeping/scene_store.js";

/** @import { Store } from "../keeping/store.js" */
/** @import { Spec, TransportHandlers } from "../types.js" */

// The scene of the page that plays any deck.
const READER = "/deck";
// That of the opening pictures. A deck has its own.
const DEFAULT_NOTATION = "bishop";
const NOTHING_YET = {
  changes: [{ applied: 0, ids: [-1, -1], documents: {}, histories: {}, controls: null, looks: [] }],
};

export class StandIn {
  /** Whether its last connection was given a picture. */
  hasPictured = false;
  /** @type {TransportHandlers | null} */
  #handlers = null;
  /** @type {{answered: Promise<unknown>} | null} Null until a connection's first request. */
  #connection = null;
  #openingOf;
  #store;
  #excuse;

  /**
   * @param {(route: string) => Promise<Spec | null>} openingOf Gives what linclass_app/hosts/openings.py has drawn.
   * @param {Store} store What all of the browser's tabs share.
   * @param {() => string} excuse Why the engine does not answer, as a sentence.
   */
  constructor(openingOf, store, excuse) {
    this.#openingOf = openingOf;
    this.#store = store;
    this.#excuse = excuse;
  }

  /** @param {TransportHandlers} handlers */
  connect(handlers) {
    this.#handlers = handlers;
    queueMicrotask(() => this.#reopen());
  }

  /** @param {Spec} request */
  send(request) {
    // Each picture is a whole state, so another page needs another connection.
    if (this.#connection && "page" in request) return queueMicrotask(() => this.#reopen());
    const first = this.#connection ? null : this.#firstAnswer(request);
    const connection = (this.#connection ??= { answered: Promise.resolve() });
    connection.answered = connection.answered.then(async () => {
      const answer = { changes: {}, ...(await first), request: request.request };
      if (connection !== this.#connection) return;
      if (first) this.hasPictured = "drawn" in answer;
      this.#handlers?.received({ ...answer, excuse: this.#excuse() });
    });
  }

  close() {
    this.#handlers = this.#connection = null;
  }

  #reopen() {
    this.#connection = null;
    this.#handlers?.opened();
  }

  /** @param {Spec} request The first on a connection. It gets no picture if the visitor has changed the page's scene. */
  async #firstAnswer({ page, edits, notation = DEFAULT_NOTATION, saved = {}, histories = {} }) {
    const opening = await this.#openingOf(page);
    if (!opening) return NOTHING_YET;
    const { replaces, ...changes } = opening;
    const [[scene, document]] = Object.entries(changes.documents[0]);
    const [kept, history] = [saved[scene], histories[scene]];
    /** @param {unknown} other */
    const isKept = (other) => JSON.stringify(kept) === JSON.stringify(other);
    const isReplaced = replaces.some(isKept) && !history?.present.edited;
    const signsOfChange = [
      kept && !isKept(document) && !isReplaced,
      edits.some((/** @type {Spec} */ edit) => edit.scene === scene),
      notation !== DEFAULT_NOTATION && !document.papers,
      history?.past.length || history?.future.length || history?.steps,
      // Answers to a deck, and decks to open, are kept apart from the scene.
      document.papers && this.#store.text(ANSWERS + document.papers.id),
      scene === READER && this.#store.keys(DECK).length,
    ];
    if (signsOfChange.some(Boolean)) return NOTHING_YET;
    const drawn = changes.histories[0][scene];
    // Every visit is sent the same ids, and two visits must not share an entry of My scenes.
    const present = { ...(history?.present ?? { ...drawn.present, id: newId(), entry: newId() }) };
    if (isReplaced) present.id = newId();
    return { changes: { ...changes, histories: [{ [scene]: { ...drawn, present } }] }, drawn: true, unfinished: true };
  }
}
