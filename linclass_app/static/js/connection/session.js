// What the stage shows and asks of the engine. It outlives pages and reconnections, and so do its edits and scenes.

import { Emitter } from "../browser/emitter.js";
import { EditQueue } from "./edit_queue.js";
import { Exchange } from "./exchange.js";
import { OpenScenes } from "../keeping/open_scenes.js";
import { atClassHeights, standing, withEdits } from "./pending.js";
import { NO_POINTS, pointsOf, valuesOf } from "./table.js";
import { TableCarrier } from "./table_carrier.js";

/** @import { Box, Edit, Place, SceneDocument, Spec } from "../types.js" */
/** @import { Outcome, PagePlace, SceneStorage, Transport } from "../types.js" */

/** A picture that comes within this time counts as quick. */
export const QUICK_MS = 40;
/** The key under which the visitor's choice of symbols is stored. */
const NOTATION = "v5/notation";

/** Fires "points" when the points change, "state" on any answer, then "picture"; also "edit", "offline", "notice", "news", "progress" and "room". */
export class Session extends Emitter {
  page = "";
  scene = "";
  points = NO_POINTS;
  /** @type {Spec | null} The page's controls. */
  controls = null;
  /** Rises with each picture of a changed scene. */
  revision = 0;
  /** @type {Map<string, Box>} What each plot shows. */
  windows = new Map();
  /** @type {Map<string, string>} The id of each board's view of many features, which holds still in a gesture. */
  views = new Map();
  /** @type {{plot: string, place: Place, point?: number} | null} */
  probe = null;
  /** @type {import("../view-state.js").ViewState | undefined} Told to the engine only while a room follows it. */
  viewState;

  #queue = new EditQueue();
  /** @type {OpenScenes} */
  #scenes;
  /** @type {SceneDocument | null} */
  #pictured = null;
  #picturedAt = -Infinity;
  /** @type {string[]} The page's controls that change only what is looked at. */
  #looks = [];
  /** The first and last of the ids that are this stage's to give. */
  #ownIds = [-1, -1];
  #firstRequestOfPage = 0;
  /** As the engine last said. */
  #steps = { canUndo: false, canRedo: false };
  /** Whether the transport answers for an engine that has not started. */
  #isEngineStarting = false;
  /** @type {string | undefined} As the engine last said. */
  #notation;
  #holding = false;
  #hasMoreToCome = false;
  #exchange;
  #storage;

  /**
   * @param {Transport} transport
   * @param {SceneStorage} storage
   * @param {AbortSignal} signal Ends the session.
   */
  constructor(transport, storage, signal) {
    super();
    this.#storage = storage;
    this.#scenes = new OpenScenes(storage, this.#queue, this);
    this.tables = new TableCarrier(transport, storage.tableStore, (event, words) => this.announce(event, words));
    this.#exchange = new Exchange(this.tables, {
      opened: () => {
        this.#scenes.forgetOffers();
        this.#queue.markAllUnsent();
        this.refresh();
      },
      closed: (forgotten) => {
        if (!this.#queue.isEmpty) this.#scenes.saveSoon();
        this.announce("offline", forgotten);
      },
      compose: () => this.#compose(),
      heard: (answer) => this.#heard(answer),
      answered: (answer, state) => this.#answered(answer, state),
    });
    window.addEventListener("pagehide", () => this.save(true), { signal });
    document.addEventListener("visibilitychange", () => this.save(document.hidden), { signal });
    signal.addEventListener("abort", () => {
      this.save(true);
      this.#exchange.close();
    });
    this.#exchange.connect();
  }

  /** What came from storage may be anything, so nobody sees it before the engine has checked it. */
  get document() {
    return this.documentOf(this.scene);
  }

  /** @param {string} name */
  documentOf(name) {
    const scene = this.#scenes.get(name);
    return scene?.isChecked ? scene.document : null;
  }

  /** @param {number} id Every column of this point, as the engine last said. */
  valuesOf(id) {
    return this.document ? valuesOf(this.document, id) : undefined;
  }

  /** @param {string} name A deck's scene. */
  closedOn(name) {
    return this.#scenes.get(name)?.closed ?? {};
  }

  /** @param {string} name Whether a scene has edits that the engine has yet to make. */
  hasPending(name) {
    return this.#queue.editsOf(name).length > 0;
  }

  /** The names of the classes, with those of typed rows that are on their way. */
  get classes() {
    const typed = this.#pendingHere().flatMap((edit) => (edit.kind === "append" ? edit.class : []));
    return [...new Set([...(this.document?.classes ?? []), ...typed])];
  }

  get isConnected() {
    return this.#exchange.isOpen;
  }

  /** Whether it is settled, and no fuller picture follows. */
  get isFinished() {
    return this.isSettled && !this.#hasMoreToCome;
  }

  async settled() {
    while (!this.isSettled) await new Promise((resolve) => setTimeout(resolve, QUICK_MS));
  }

  /** Whether everything asked of the engine has been answered and pictured. */
  get isSettled() {
    const pictured = this.#pictured !== null && this.#pictured === this.document;
    return this.#exchange.isIdle && this.#queue.isEmpty && pictured;
  }

  /** Whether a picture is shown, and lacks an edit. */
  get isBehind() {
    return this.#pictured !== null && (this.#pictured !== this.document || this.#pendingHere().length > 0);
  }

  get canUndo() {
    return this.#whileAway()?.canUndo ?? (this.#steps.canUndo || this.isEditing);
  }

  get canRedo() {
    return this.#whileAway()?.canRedo ?? this.#steps.canRedo;
  }

  /** Whether the engine has yet to apply a change to the points. */
  get isEditing() {
    return this.#pendingHere().some(({ kind }) => !["act", "undo", "redo"].includes(kind));
  }

  /** Whether a picture is about to come: the engine is near, or a drag's pictures are streaming in. */
  get isQuick() {
    return Math.min(this.#exchange.latency, performance.now() - this.#picturedAt) < QUICK_MS;
  }

  /** Whether a point, a handle or a slider is being dragged. Slow extras wait until it is let go. */
  get holding() {
    return this.#holding;
  }

  set holding(holding) {
    this.#holding = holding;
    if (holding) return;
    this.refresh(true);
    this.#scenes.saveSoon();
  }

  /** The id for a point that is about to be added. */
  get nextId() {
    const [first, last] = this.#ownIds;
    return this.points.id.reduce((next, id) => (id <= next && id >= last ? id - 1 : next), first);
  }

  /**
   * @param {string} page
   * @param {string} scene
   */
  open(page, scene) {
    if (page !== this.page || scene !== this.scene) {
      this.save();
      this.page = page;
      this.scene = scene;
      this.probe = this.#pictured = null;
      this.#firstRequestOfPage = this.#exchange.requests + 1;
      this.#scenes.load({ page, scene });
      this.points = NO_POINTS;
      if (this.document) this.#updatePoints();
    }
    this.refresh(true);
  }

  /** Edits that share a gesture's number are undone together. */
  newGesture() {
    return this.#queue.newGesture();
  }

  /**
   * @param {Edit} edit
   * @param {Outcome} [outcome] Is told how it went, in place of the banner.
   */
  edit(edit, outcome) {
    this.announce("edit", edit);
    const placed = { page: this.page, ...edit, ...(this.#looks.includes(edit.name) && { isLook: true }) };
    this.#queue.add(placed, edit.scene ?? this.scene, outcome);
    this.#scenes.markActed();
    this.refresh(!this.#holding);
    this.#updatePoints();
    this.#scenes.saveSoon();
  }

  /**
   * Make an edit on any page, shown or not.
   * @param {PagePlace} place
   * @param {Edit} edit
   * @returns {Promise<string>} The refusal, if any.
   */
  editOn(place, edit) {
    this.#scenes.load(place);
    return new Promise((resolve) => this.edit({ ...edit, ...place }, resolve));
  }

  /** @type {(place: PagePlace, name: string, value: unknown) => Promise<string>} */
  act(place, name, value) {
    return this.editOn(place, { kind: "act", name, value, isLarge: true });
  }

  /** @param {import("../keeping/scene_store.js").StoredScene} entry One of My scenes. A lesson's step opens on that lesson. */
  openEntry(entry) {
    const place = { page: entry.lesson ?? this.page, scene: entry.lesson ?? this.scene };
    this.#scenes.load(place);
    const sceneStore = this.#storage.sceneStoreOf?.(place.scene);
    this.edit({ kind: "open", moment: sceneStore?.take(entry), ...place });
    this.#queue.addStored(entry.pending, place);
    sceneStore?.markLatest(entry.key);
    this.refresh(true);
  }

  /** @param {string} name Whether a control's value is still on its way to the engine. */
  isPending(name) {
    return this.#queue.hasValueFor(name);
  }

  /** @param {string | void} notice */
  notify(notice) {
    if (notice) this.announce("notice", notice);
  }

  /** @param {string} news Something that went well. */
  announceNews(news) {
    this.announce("news", news);
  }

  /** Ask for a new picture. */
  refresh(urgent = false) {
    if (this.scene) this.#exchange.ask(urgent);
  }

  /**
   * Write whatever has changed to storage.
   * @param {boolean} isLeaving Whether this may be the last chance.
   */
  save(isLeaving = false) {
    this.#scenes.save(isLeaving);
  }

  #compose() {
    let edits = this.#queue.nextBatch();
    const scenes = [this.scene, ...edits.map((edit) => edit.scene)];
    const unoffered = scenes.filter((name) => !this.#scenes.isOffered(name));
    // The scenes that the browser kept are large too, and go ahead of a large edit.
    if (unoffered.length) edits = edits.filter((edit) => !edit.isLarge);
    this.#queue.markSent(edits);
    if (this.#queue.hasUnsent) queueMicrotask(() => this.refresh());
    const notation = (unoffered.length && this.#storage.stores?.shared.text(NOTATION)) || undefined;
    const windows = Object.fromEntries(this.windows);
    const [holding, held] = [this.#holding, Object.fromEntries(this.#holding ? this.views : [])];
    return {
      always: { edits, ...(unoffered.length && { ...this.#scenes.offer(unoffered), notation }) },
      ifChanged: { page: this.page, windows, probe: this.probe, holding, held, viewState: this.viewState },
    };
  }

  /** @param {Spec} answer */
  #heard({ notice, news, refused = [], unreadable = [] }) {
    if (news) this.announceNews(news);
    for (const name of unreadable) this.#storage.setAside(name);
    this.#queue.noteRefusals(refused);
    if (!this.#queue.willTell(notice)) this.notify(notice);
  }

  /**
   * @param {Spec} answer
   * @param {Spec} state
   */
  #answered(answer, state) {
    this.#ownIds = state.ids;
    if (state.notation && state.notation !== this.#notation)
      this.#storage.stores?.shared.write(NOTATION, state.notation);
    this.#notation = state.notation;
    const applied = this.#queue.takeApplied(state.applied);
    this.#scenes.update(state, applied);
    this.#queue.tellOutcomes(applied);
    if (state.room) this.announce("room", state.room);
    if (answer.request < this.#firstRequestOfPage) return;
    ({ controls: this.controls, looks: this.#looks } = state);
    this.#steps = { canUndo: state.canUndo, canRedo: state.canRedo };
    this.#isEngineStarting = Boolean(answer.excuse);
    if (answer.drawn) this.#picturedAt = performance.now();
    this.#updatePoints();
    this.announce("state", answer.busy);
    if (!answer.drawn) return;
    if (this.#pictured !== this.document) this.revision++;
    this.#pictured = this.document;
    this.#hasMoreToCome = answer.unfinished;
    this.announce("picture", state.picture);
  }

  #updatePoints() {
    const { document } = this;
    const edited = this.#pointsToCome();
    const points = document?.one_feature ? atClassHeights(edited, document.classes.length) : edited;
    if (points === this.points) return;
    this.points = points;
    this.announce("points");
  }

  #pointsToCome() {
    const away = this.#whileAway();
    if (away) return withEdits(pointsOf(away.snapshot.document), away.edits);
    return withEdits(this.document ? pointsOf(this.document) : NO_POINTS, this.#pendingHere());
  }

  /** Undo and Redo wait for the engine, which brings the rest of the scene with them, unless it is away. */
  #whileAway() {
    if (this.isConnected && !this.#isEngineStarting) return null;
    const { document } = this;
    const history = this.#scenes.get(this.scene)?.saved().history;
    if (!document || !history) return null;
    return standing(document, history, this.#pendingHere());
  }

  /** Edits from storage are unchecked too, and show only once the engine has applied them. */
  #pendingHere() {
    return this.#queue.editsOf(this.scene).filter((edit) => !edit.kept);
  }
}
