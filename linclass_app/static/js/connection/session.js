// The scenes as this stage knows them. It outlives pages and reconnections, and so do the edits in it: each is
// numbered, and kept until the engine says that it has been applied.

import { Emitter } from "../browser/emitter.js";
import { Exchange } from "./exchange.js";
import { Recollection } from "../keeping/recollection.js";
import { atClassHeights, standing, supersedes, withEdits } from "./pending.js";

/** @import { Box, Edit, NumberedEdit, Place, Points, SceneDocument, Spec } from "../types.js" */
/** @import { Outcome, PagePlace, Saved, SceneStorage, Transport } from "../types.js" */

/** A picture that comes within this time counts as quick. */
export const QUICK_MS = 40;
const EDITS_PER_REQUEST = 200;
const SAVE_DELAY_MS = 250;
/** @type {Points} */
const NO_POINTS = { x: [], y: [], label: [], held_out: [], id: [] };

/** Fires "points" when the points change, "state" on any answer, then "picture"; also "offline", "notice", "news" and "room". */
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
  /** @type {{plot: string, place: Place} | null} */
  probe = null;
  /** @type {import("../cue.js").Vantage | undefined} Told to the engine only while a room follows it. */
  vantage;

  /** @type {Map<string, Recollection>} */
  #scenes = new Map();
  /** @type {NumberedEdit[]} */
  #pending = [];
  /** @type {Map<number, {tell: Outcome, refusal: string}>} By the number of an edit. */
  #outcomes = new Map();
  /** Scenes whose saved form this connection has been told of. */
  #offered = new Set();
  /** @type {SceneDocument | null} */
  #pictured = null;
  #picturedAt = -Infinity;
  /** Whether the visitor has edited since the last save that had nothing pending. */
  #hasActed = false;
  /** @type {string[]} The page's controls that change only what is looked at. */
  #looks = [];
  /** The first and last of the ids that are this stage's to give. */
  #ownIds = [-1, -1];
  #counters = { edit: 0, sentEdit: 0, gesture: 0, firstRequestOfPage: 0 };
  /** As the engine last said. */
  #steps = { canUndo: false, canRedo: false };
  /** Whether the transport answers for an engine that has not started. */
  #isEngineStarting = false;
  #holding = false;
  #hasMoreToCome = false;
  #saving = false;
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
    this.#exchange = new Exchange(transport, {
      opened: () => {
        this.#offered.clear();
        this.#counters.sentEdit = 0;
        this.refresh();
      },
      closed: (forgotten) => {
        if (this.#pending.length) this.#saveSoon();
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

  /** @param {string} name A deck's scene. */
  closedOn(name) {
    return this.#scenes.get(name)?.closed ?? {};
  }

  /** @param {string} name Whether a scene has edits that the engine has yet to make. */
  hasPending(name) {
    return this.#pending.some((edit) => edit.scene === name);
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
    return this.#exchange.isIdle && !this.#pending.length && pictured;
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
    this.#saveSoon();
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
      this.#counters.firstRequestOfPage = this.#exchange.requests + 1;
      this.#load({ page, scene });
      this.points = NO_POINTS;
      if (this.document) this.#updatePoints();
    }
    this.refresh(true);
  }

  /** Edits that share a gesture's number are undone together. */
  newGesture() {
    return ++this.#counters.gesture;
  }

  /**
   * @param {Edit} edit
   * @param {Outcome} [outcome] Is told how it went, in place of the banner.
   */
  edit(edit, outcome) {
    if (supersedes(edit, this.#pending.at(-1))) this.#pending.pop();
    this.#queue({ page: this.page, ...edit, ...(this.#looks.includes(edit.name) && { isLook: true }) });
    if (outcome) this.#outcomes.set(this.#counters.edit, { tell: outcome, refusal: "" });
    this.#hasActed = true;
    this.refresh(!this.#holding);
    this.#updatePoints();
    this.#saveSoon();
  }

  /**
   * Make an edit on any page, shown or not.
   * @param {PagePlace} place
   * @param {Edit} edit
   * @returns {Promise<string>} The refusal, if any.
   */
  editOn(place, edit) {
    this.#load(place);
    return new Promise((resolve) => this.edit({ ...edit, ...place }, resolve));
  }

  /** @type {(place: PagePlace, name: string, value: unknown) => Promise<string>} */
  act(place, name, value) {
    return this.editOn(place, { kind: "act", name, value, isLarge: true });
  }

  /** @param {import("../keeping/shelf.js").Entry} entry One of My scenes. A lesson's step opens on that lesson. */
  openEntry(entry) {
    const place = { page: entry.lesson ?? this.page, scene: entry.lesson ?? this.scene };
    this.#load(place);
    const shelf = this.#storage.shelfOf?.(place.scene);
    this.edit({ kind: "open", moment: shelf?.take(entry), ...place });
    this.#replay(entry.pending, place);
    shelf?.markLatest(entry.key);
    this.refresh(true);
  }

  /** @param {string} name Whether a control's value is still on its way to the engine. */
  isPending(name) {
    return this.#pending.some((edit) => edit.name === name);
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
    for (const [name, scene] of this.#scenes) {
      const pending = this.#pending.filter((edit) => edit.scene === name);
      if (!scene.hasNews && !pending.length) continue;
      const isStranded = isLeaving || !this.#exchange.isOpen || pending.some((edit) => edit.kept);
      const news = { left: scene.left, isOwn: this.#hasActed, isStranded };
      this.notify(this.#storage.save(name, { ...scene.saved(), pending }, news));
      scene.markSaved(!this.#storage.shelf?.isFull);
    }
    this.#hasActed &&= this.#pending.length > 0;
  }

  /** @param {Edit} edit */
  #queue(edit) {
    const gesture = edit.gesture ?? this.newGesture();
    this.#pending.push({ ...edit, gesture, number: ++this.#counters.edit, scene: edit.scene ?? this.scene });
  }

  /**
   * @param {Edit[]} edits Unchecked ones from storage, which an earlier engine never made.
   * @param {PagePlace} place
   */
  #replay(edits, { page, scene }) {
    /** @type {Map<unknown, number>} Their gestures were numbered by another page, and are still undone together. */
    const gestures = new Map();
    for (const edit of edits) {
      const gesture = gestures.get(edit.gesture ?? edit) ?? this.newGesture();
      gestures.set(edit.gesture ?? edit, gesture);
      this.#queue({ page, ...edit, scene, gesture, kept: true });
    }
  }

  #compose() {
    const unsent = this.#pending.filter((edit) => edit.number > this.#counters.sentEdit);
    // Some hold a whole scene, deck or batch of files, so a request has at most one of those.
    const count = Math.min(
      EDITS_PER_REQUEST,
      unsent.findIndex((edit) => edit.kind === "open" || edit.isLarge) + 1 || Infinity,
    );
    // The scenes that the browser kept are large too, and go ahead of such an edit.
    const unoffered = [this.scene, ...unsent.slice(0, count).map((edit) => edit.scene)].filter(
      (name) => !this.#offered.has(name),
    );
    const edits = unsent.slice(0, count).filter((edit) => !(edit.isLarge && unoffered.length));
    this.#counters.sentEdit = edits.at(-1)?.number ?? this.#counters.sentEdit;
    if (edits.length < unsent.length) queueMicrotask(() => this.refresh());
    for (const name of unoffered) this.#offered.add(name);
    const windows = Object.fromEntries(this.windows);
    return {
      always: { edits, ...(unoffered.length && this.#offer(unoffered)) },
      ifChanged: { page: this.page, windows, probe: this.probe, holding: this.#holding, vantage: this.vantage },
    };
  }

  /** @param {string[]} names Of the scenes that the engine may have lost. */
  #offer(names) {
    // A lesson's other steps are read from storage, which must be up to date.
    if (names.some((name) => this.#scenes.get(name)?.left.length)) this.save();
    /** @type {{saved: Spec, histories: Spec}} */
    const offer = { saved: {}, histories: {} };
    for (const name of names) {
      const { document, history } = this.#scenes.get(name)?.saved() ?? {};
      const steps = this.#storage.editedSteps?.(name);
      offer.saved[name] = document;
      offer.histories[name] = steps?.length ? { past: [], future: [], ...history, steps } : history;
    }
    return offer;
  }

  /** @param {Spec} answer */
  #heard({ notice, news, refused = [], unreadable = [] }) {
    if (news) this.announceNews(news);
    for (const name of unreadable) this.#storage.setAside(name);
    for (const [number, refusal] of refused) {
      const outcome = this.#outcomes.get(number);
      if (outcome) outcome.refusal = refusal;
    }
    if (![...this.#outcomes.values()].some(({ refusal }) => refusal === notice)) this.notify(notice);
  }

  /**
   * @param {Spec} answer
   * @param {Spec} state
   */
  #answered(answer, state) {
    this.#ownIds = state.ids;
    const applied = this.#pending.filter((edit) => edit.number <= state.applied);
    this.#pending = this.#pending.slice(applied.length);
    for (const [name, scene] of this.#scenes) {
      const changed = name in state.documents && scene.update(state.documents[name], state.histories[name]);
      if (!changed && !applied.some((edit) => edit.scene === name)) continue;
      scene.hasNews = true;
      this.#saveSoon();
    }
    for (const { number } of applied) {
      const outcome = this.#outcomes.get(number);
      this.#outcomes.delete(number);
      outcome?.tell(outcome.refusal);
    }
    if (state.room) this.announce("room", state.room);
    if (answer.request < this.#counters.firstRequestOfPage) return;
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
    if (away) return withEdits(away.moment.document.points, away.edits);
    return withEdits(this.document?.points ?? NO_POINTS, this.#pendingHere());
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
    return this.#pending.filter((edit) => edit.scene === this.scene && !edit.kept);
  }

  /** @param {PagePlace} place */
  #load(place) {
    if (this.#scenes.has(place.scene)) return;
    const saved = this.#storage.load(place.scene);
    this.#scenes.set(place.scene, new Recollection(saved));
    this.#replay(saved.pending, place);
  }

  /** A drag is saved when it ends, so that writing to storage never delays one of its frames. */
  #saveSoon() {
    if (this.#saving) return;
    this.#saving = true;
    setTimeout(() => {
      this.#saving = false;
      if (!this.#holding) this.save();
    }, SAVE_DELAY_MS);
  }
}
