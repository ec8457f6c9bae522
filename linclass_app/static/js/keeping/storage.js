// Scenes kept in the browser. Each tab has its own, with their undo, and shelves them in My scenes.

import { standing } from "../connection/pending.js";
import { LessonStore } from "./lessons.js";
import { FULL, newId, SceneStore } from "./scene_store.js";
import { attempt, isObject, parseScene, Store } from "./store.js";
import { TableStore } from "./table_store.js";
import { Unsent } from "./unsent.js";

/** @import { Label, News, Saved, Spec } from "../types.js" */

const MAIN = "main";
const TAB = "v2/tab/";
const FROM_VERSION_1 = "Earlier scene";
const UNSENT_FULL = "This browser's storage is full. Keep this tab open until the server is back.";

/** @type {() => Label} */
const earlierLabel = () => ({ id: newId(), entry: newId(), title: FROM_VERSION_1, edited: true });
/** @type {(present: Label) => Saved["history"]} */
const startingAt = (present) => ({ present, past: [], future: [] });

export class BrowserStorage {
  sceneStore;
  #tab;
  #shared;
  #unsent;
  /** @type {Map<string, LessonStore>} By route. */
  #lessons = new Map();

  /** @param {string} prefix Of every key. */
  constructor(prefix) {
    this.#tab = new Store("sessionStorage", prefix);
    this.#shared = new Store("localStorage", prefix);
    this.sceneStore = new SceneStore(this.#shared);
    this.stores = { shared: this.#shared, tab: this.#tab };
    this.tableStore = new TableStore(prefix, this.stores);
    this.#unsent = new Unsent(this.stores);
    this.#storeVersion1();
  }

  /**
   * @param {string} scene
   * @returns {Saved}
   */
  load(scene) {
    const text = this.#textOf(scene);
    const sceneStore = this.sceneStoreOf(scene);
    if (text === null)
      return (sceneStore ? latestOn(sceneStore) : this.#unsent.takeOver(scene)) ?? { document: null, pending: [] };
    // The engine refuses an empty document, so damage is put aside and reported like any other that it cannot open.
    const { document, pending, history, holds } = parseScene(text) ?? { document: {}, pending: [] };
    if (sceneStore) sceneStore.holds = attempt(() => new Map(holds)) ?? new Map();
    return { document, pending, history: isSound(history) ? history : startingAt(earlierLabel()) };
  }

  /**
   * @param {string} scene
   * @param {Saved} saved
   * @param {News} news
   */
  save(scene, saved, news) {
    const sceneStore = this.sceneStoreOf(scene);
    const notice = sceneStore ? this.#storeScenes(sceneStore, saved, news) : this.#keepUnsent(scene, saved, news);
    const whole = { ...saved, holds: [...(sceneStore?.holds ?? [])] };
    const history = saved.history && startingAt(saved.history.present);
    // Version 1's copy must not be taken for this tab's scene again.
    this.#tab.remove(scene);
    return this.#tab.write(TAB + scene, whole) || this.#tab.write(TAB + scene, { ...whole, history }) ? notice : FULL;
  }

  /** @param {string} scene A deck's has none: the deck and its answers are kept apart from it. */
  sceneStoreOf(scene) {
    if (scene === MAIN) return this.sceneStore;
    if (scene.startsWith("/")) return undefined;
    if (!this.#lessons.has(scene)) this.#lessons.set(scene, new LessonStore(this.#shared, scene));
    return this.#lessons.get(scene);
  }

  /** @param {string} scene */
  editedSteps(scene) {
    return this.#lessons.get(scene)?.steps();
  }

  /** @param {string} scene */
  setAside(scene) {
    const text = this.#textOf(scene) ?? this.#unsent.text(scene);
    if (text === null || !this.#shared.write(`${scene}:unreadable`, text)) return;
    if (text === this.#shared.text(scene)) this.#shared.remove(scene);
  }

  /** @param {string} scene The last two keys are version 1's. */
  #textOf(scene) {
    return this.#tab.text(TAB + scene) ?? this.#tab.text(scene) ?? this.#shared.text(scene);
  }

  /**
   * @param {SceneStore} sceneStore
   * @param {Saved} saved
   * @param {News} news
   */
  #storeScenes(sceneStore, { document, history, pending }, { left, isOwn, isStranded }) {
    if (!document || !history) return;
    const { snapshot, edits, passed } = standing(document, history, isStranded ? pending : []);
    const earlier = [...left, ...passed].map((each) => sceneStore.keep(each, [], true));
    const present = sceneStore.keep(snapshot, edits);
    const isNew = present.changed || present.key !== sceneStore.current;
    const notices = [present, ...earlier].flatMap(({ notice }) => notice ?? []);
    sceneStore.current = present.key;
    this.sceneStore.isFull = notices.includes(FULL);
    // Following a link must not decide what the next tab opens.
    if (isOwn ? isNew : present.changed && snapshot.edited) sceneStore.markLatest(present.key);
    if (!pending.length && !this.sceneStore.isFull) sceneStore.dropPending();
    return notices[0];
  }

  /**
   * @param {string} scene A deck's.
   * @param {Saved} saved
   * @param {News} news
   */
  #keepUnsent(scene, { document, history, pending }, { isStranded }) {
    if (!pending.length) return this.#unsent.drop(scene);
    if (!isStranded || !document || !history) return;
    const { snapshot, edits } = standing(document, history, pending);
    return this.#unsent.keep(scene, snapshot.document, edits) ? undefined : UNSENT_FULL;
  }

  /** What cannot be read stays where it is, for `load` to offer and the engine to explain. */
  #storeVersion1() {
    const kept = parseScene(this.#shared.text(MAIN));
    if (kept?.document?.version !== 1) return;
    const { key } = this.sceneStore.keep({ ...earlierLabel(), document: kept.document }, kept.pending);
    if (!key) return;
    if (this.#tab.text(MAIN) === this.#shared.text(MAIN)) this.#tab.remove(MAIN);
    this.#shared.remove(MAIN);
    this.sceneStore.markLatest(key);
  }
}

/** @param {SceneStore} sceneStore */
function latestOn(sceneStore) {
  const entry = sceneStore.latest();
  if (!entry) return undefined;
  const { document, ...present } = sceneStore.take(entry);
  return { document, pending: entry.pending, history: startingAt(present) };
}

/** @param {Spec | undefined} history */
function isSound(history) {
  const sides = [history?.past, history?.future];
  return isObject(history?.present) && sides.every((side) => Array.isArray(side) && side.every(isObject));
}
