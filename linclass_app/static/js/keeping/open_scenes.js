// The scenes that a stage has opened: loading them from storage, offering them to an engine, and saving their changes.

import { Recollection } from "./recollection.js";

/** @import { EditQueue } from "../connection/edit_queue.js" */
/** @import { NumberedEdit, PagePlace, SceneStorage, Spec } from "../types.js" */

/** @typedef {{isConnected: boolean, holding: boolean, notify: (notice: string | void) => void}} Owner */

const SAVE_DELAY_MS = 250;

export class OpenScenes {
  /** @type {Map<string, Recollection>} */
  #scenes = new Map();
  /** Scenes whose saved form this connection has been told of. */
  #offered = new Set();
  /** Whether the visitor has edited since the last save that had nothing pending. */
  #hasActed = false;
  #isSaveBooked = false;
  #storage;
  #queue;
  #session;

  /**
   * @param {SceneStorage} storage
   * @param {EditQueue} queue A scene is stored with its edits that are still in here.
   * @param {Owner} session
   */
  constructor(storage, queue, session) {
    this.#storage = storage;
    this.#queue = queue;
    this.#session = session;
  }

  /** @param {string} name */
  get(name) {
    return this.#scenes.get(name);
  }

  /** @param {PagePlace} place */
  load(place) {
    if (this.#scenes.has(place.scene)) return;
    const saved = this.#storage.load(place.scene);
    this.#scenes.set(place.scene, new Recollection(saved));
    this.#queue.addStored(saved.pending, place);
  }

  /** @param {string} name */
  isOffered(name) {
    return this.#offered.has(name);
  }

  /** A new connection may lead to an engine that has lost them. */
  forgetOffers() {
    this.#offered.clear();
  }

  /** @param {string[]} names Returns their saved forms, for a request. */
  offer(names) {
    // A lesson's other steps are read from storage, which must be up to date.
    if (names.some((name) => this.#scenes.get(name)?.left.length)) this.save();
    /** @type {{saved: Spec, histories: Spec}} */
    const offer = { saved: {}, histories: {} };
    for (const name of names) {
      this.#offered.add(name);
      const { document, history } = this.#scenes.get(name)?.saved() ?? {};
      const steps = this.#storage.editedSteps?.(name);
      offer.saved[name] = document;
      offer.histories[name] = steps?.length ? { past: [], future: [], ...history, steps } : history;
    }
    return offer;
  }

  /**
   * @param {Spec} state The engine's.
   * @param {NumberedEdit[]} applied The edits that have just left the queue.
   */
  update(state, applied) {
    for (const [name, scene] of this.#scenes) {
      const changed = name in state.documents && scene.update(state.documents[name], state.histories[name]);
      if (!changed && !applied.some((edit) => edit.scene === name)) continue;
      scene.hasNews = true;
      this.saveSoon();
    }
  }

  markActed() {
    this.#hasActed = true;
  }

  /** @param {boolean} isLeaving Whether this may be the last chance. */
  save(isLeaving = false) {
    for (const [name, scene] of this.#scenes) {
      const pending = this.#queue.editsOf(name);
      if (!scene.hasNews && !pending.length) continue;
      const isStranded = isLeaving || !this.#session.isConnected || pending.some((edit) => edit.kept);
      const news = { left: scene.left, isOwn: this.#hasActed, isStranded };
      this.#session.notify(this.#storage.save(name, { ...scene.saved(), pending }, news));
      scene.markSaved(!this.#storage.sceneStore?.isFull);
    }
    if (this.#queue.isEmpty) this.#hasActed = false;
  }

  /** A drag is saved when it ends, so that writing to storage never delays one of its frames. */
  saveSoon() {
    if (this.#isSaveBooked) return;
    this.#isSaveBooked = true;
    setTimeout(() => {
      this.#isSaveBooked = false;
      if (!this.#session.holding) this.save();
    }, SAVE_DELAY_MS);
  }
}
