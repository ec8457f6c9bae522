// A stage shows the pictures that an engine sends, and reports what the visitor does. It holds all its own state, and
// knows nothing of its host but what it is given.

import { Announcer } from "./access/announcer.js";
import { announceConsequences } from "./access/consequences.js";
import { showHelpOnFocus } from "./access/focus_help.js";
import { Tone } from "./access/tone.js";
import { Banner } from "./overlays/banner.js";
import { Group } from "./blocks/group.js";
import { Pacer } from "./blocks/paced.js";
import { VIEWS } from "./blocks/views.js";
import { Contact } from "./connection/contact.js";
import { Drawer } from "./controls/drawer.js";
import { ViewStates } from "./view-state.js";
import { guardControls } from "./overlays/dismissal.js";
import { make } from "./browser/dom.js";
import { Emitter } from "./browser/emitter.js";
import { CompletedSteps } from "./keeping/completed.js";
import { OpenFolds } from "./keeping/folds.js";
import { Viewport } from "./plot/viewport.js";
import { loadEssentials } from "./browser/resources.js";
import { Session } from "./connection/session.js";
import { Shortcuts } from "./browser/shortcuts.js";
import { Theme } from "./theme.js";
import { Toolbox } from "./toolbox.js";
import { Selection } from "./worksheet/selection.js";

/** @import { Appearance } from "./theme.js" */
/** @import { SceneStorage, Spec, Transport } from "./types.js" */

/**
 * @typedef {object} Hosting
 * @property {Transport} transport
 * @property {SceneStorage} storage
 * @property {Appearance} theme
 * @property {Record<string, (about?: any) => void>} [dialogs] What opens each of the host's dialogs.
 * @property {(route: string) => void} [navigate] Goes to another page. Without it, links are followed as links.
 * @property {import("./decks/decks.js").DeckHosting}  [decks]
 * @property {boolean} [isGuest] Whether the page around it has its own use for the keys and the wheel.
 * @property {boolean} [opensTerms] Whether a term of the glossary can be pressed, or is plain text.
 */

// The server reports progress four times a second.
const PATIENT_REPORTS = 8;
const DECK_DIALOGS = /** @type {const} */ (["add_to_deck", "decks", "print", "step_page"]);

/**
 * Put a stage inside `element`. It is as wide as that, and as tall as the CSS property `--lc-height` there says.
 * @param {HTMLElement} element
 * @param {Hosting} hosting
 */
export function createStage(element, hosting) {
  return new Stage(element, hosting);
}

/**
 * Tells its host of each "answer" from the engine, and of going "offline", with `{forgotten}`:
 * whether the engine has lost the workspace.
 */
export class Stage extends Emitter {
  element = Object.assign(make("div", { class: "lc-stage", "data-testid": "stage" }), { stage: this });
  /** @type {Map<string, import("./plot/plot.js").Plot>} The plots now shown, by name. */
  plots = new Map();
  /** @type {Set<Pick<import("./replay/worked_step.js").WorkedStep, "show">>} The views that follow the player. */
  workedSteps = new Set();
  /** @type {Record<string, Spec>} By a slider's name, the notches that the picture gives it in place of its own. */
  scales = {};
  /** @type {import("./replay/playhead.js").Choices} */
  replayChoices = { speed: 0, byVisit: false };
  selection = new Selection();
  announcer = new Announcer(this.element);
  tone = new Tone();
  viewStates = new ViewStates(this);
  /** @type {import("./replay/player.js").Player | null} The one now shown. */
  player = null;

  // A container query cannot style the container itself.
  #container = make("div", { class: "lc-container" }, this.element);
  /** @type {Map<string, Viewport>} */
  #viewports = new Map();
  /** @type {Group | null} */
  #root = null;
  #page = /** @type {string | null} */ (null);
  #busyReports = 0;
  #life = new AbortController();
  #banner;
  /** Loads what decks need, once. Without it the host has none. */
  #decks;

  /**
   * @param {HTMLElement} parent
   * @param {Hosting} hosting
   */
  constructor(
    parent,
    { transport, storage, theme, dialogs = {}, navigate, decks, isGuest = false, opensTerms = true },
  ) {
    super();
    const { signal } = this.#life;
    const { sceneStore, stores } = storage;
    if (decks && stores) {
      /** @type {ReturnType<typeof import("./decks/decks.js").startDecks>} */
      let started;
      this.#decks = () =>
        (started ??= import("./decks/decks.js").then((all) => all.startDecks(this, stores, decks, signal)));
    }
    const ofDecks = DECK_DIALOGS.map((name) => [
      name,
      async (/** @type {any} */ about) => (await this.#decks?.())?.dialogs[name](about),
    ]);
    /** @type {Record<string, (about?: any) => void>} */
    this.dialogs = {
      table: () => [...this.plots.values()].find(({ spec }) => spec.editable)?.showTables(),
      ...(sceneStore && { scenes: () => this.#showScenes(sceneStore) }),
      ...(this.#decks && Object.fromEntries(ofDecks)),
      ...dialogs,
    };
    this.navigate = navigate;
    this.completed = new CompletedSteps(stores?.shared);
    this.openFolds = new OpenFolds(stores?.shared);
    this.opensTerms = opensTerms;
    this.leavesTheWheel = isGuest || window.top !== window;
    /** @type {Contact} */
    this.contact = new Contact(transport, () => this.session.isBehind);
    this.session = new Session(this.contact, storage, signal);
    this.theme = new Theme(this.element, theme, signal);
    this.shortcuts = new Shortcuts(this.element, signal, isGuest);
    this.toolbox = new Toolbox(this.session);
    this.pacer = new Pacer(this.session);
    this.#banner = new Banner(this.session, this.contact, this.element);
    this.drawer = new Drawer(this);
    this.element.append(this.#banner.element, this.announcer.element, this.drawer.element);
    parent.append(this.#container);
    this.session.on("picture", (picture) => this.#showPicture(picture), signal);
    this.session.on("state", (busy) => this.#answered(busy), signal);
    this.session.on("offline", (forgotten) => this.announce("offline", { forgotten }), signal);
    this.contact.on("change", () => this.element.classList.toggle("lc-stale", this.contact.isStale), signal);
    guardControls(this.element, signal);
    announceConsequences(this, signal);
    showHelpOnFocus(this, signal);
    loadEssentials();
  }

  /**
   * Go to a page, or ask for a new picture of the present one.
   * @param {{page: string, scene: string, viewState?: import("./view-state.js").KeyedViewState | null}} place
   */
  async show({ page, scene, viewState }) {
    if (page !== this.#page) this.#clear();
    if (viewState) this.viewStates.expect(viewState, page);
    this.#page = page;
    const [decks] = await Promise.all([scene.startsWith("/") && this.#decks?.(), loadEssentials()]);
    if (decks) decks.keeper.watch({ page, scene });
    if (!this.#life.signal.aborted && page === this.#page) this.session.open(page, scene);
  }

  /** @param {Partial<Appearance>} appearance */
  setTheme(appearance) {
    this.theme.change(appearance);
  }

  /** The boards of one scene zoom and pan together, on every page. */
  sharedViewport() {
    const viewport = this.#viewports.get(this.session.scene) ?? new Viewport();
    this.#viewports.set(this.session.scene, viewport);
    return viewport;
  }

  /** Undo any zoom, pan or turn of what is shown. */
  reframe() {
    this.#banner.forget();
    this.announce("reframe");
  }

  dispose() {
    this.#life.abort();
    this.#clear();
    this.#banner.dispose();
    this.tone.stop();
    this.#container.remove();
  }

  /** @param {import("./keeping/scene_store.js").SceneStore} sceneStore */
  async #showScenes(sceneStore) {
    const { SceneList } = await import("./keeping/list.js");
    new SceneList(this, sceneStore).show();
  }

  #clear() {
    this.drawer.show(null);
    this.#root?.dispose();
    this.#root?.element.remove();
    this.#root = null;
    this.viewStates.forgetPicture();
    this.#banner.forget();
  }

  /** @param {string | undefined} busy */
  #answered(busy) {
    this.theme.dress(this.session.document?.class_looks, this.session.document?.class_colours);
    this.#busyReports = busy ? this.#busyReports + 1 : 0;
    if (this.#busyReports > PATIENT_REPORTS) this.#showPointsAlone();
    this.drawer.show(this.session.controls);
    this.announce("answer");
  }

  /** @param {Spec} picture */
  #showPicture(picture) {
    if (!this.#root) this.element.append((this.#root = new Group(this, VIEWS)).element);
    this.#root.update({ layout: "column", style: "root", children: [picture] });
    this.scales = picture.scales ?? {};
    this.announce("scales");
    if (!picture.standsIn) this.viewStates.pictured(picture.viewState);
  }

  /** While a page's first picture is slow in coming, its points can be seen and edited all the same. */
  #showPointsAlone() {
    if (this.#root || !this.session.document) return;
    const { frame, axes: names, equal_axes: equal, features = [0, 1] } = this.session.document;
    const axes = [names[features[0]], names[features[1]]];
    const words = { name: "board", title: "", description: "The points, while they are being fitted." };
    const board = { type: "plot", ...words, frame, axes, equal, marks: [], editable: true, unfitted: true, grow: 1 };
    // With many features, a place on two of them is no whole point.
    const children = features.length > 2 ? [{ ...board, locked: true }] : [{ type: "toolbar", compact: false }, board];
    this.#showPicture({ type: "group", layout: "column", style: "", children, standsIn: true });
  }
}
