// The stage on Streamlit's page. There is one, handed from mount to mount, so that it outlives pages and runs.

import { SocketTransport } from "../../js/connection/channel.js";
import { StandIn } from "../../js/connection/stand_in.js";
import { closeDialogs, showLinkRefusal } from "../../js/overlays/dialog.js";
import { addEngineDialogs } from "../../js/dialogs/engine-dialog.js";
import { addPageStart } from "../../js/access/page_start.js";
import { make } from "../../js/browser/dom.js";
import { loadKatex } from "../../js/browser/resources.js";
import { RoomHost } from "../../js/room/host.js";
import { createStage } from "../../js/stage.js";
import { BrowserStorage } from "../../js/keeping/storage.js";
import { goTo, tidyAddress } from "./address.js";
import { supplyClipboard } from "../../js/browser/clipboard.js";
import { guardMenus, revealExpanders } from "./menus.js";
import { moveTo } from "./moving.js";
import { Opening } from "./opening.js";
import { chosenTheme, shareThemeChoice } from "./theme-choice.js";
import { AppTransport } from "./transport.js";

/**
 * What the page tells the stage, from linclass_app/hosts/streamlit/shell.py.
 * @typedef {object} Setup
 * @property {string} version Of the scripts and styles that it names.
 * @property {{page: string, scene: string}} place
 * @property {boolean} projector
 * @property {import("../../js/decks/decks.js").DeckHosting} decks
 * @property {Record<string, string>} dialogs Their titles, by name.
 * @property {Record<string, string>} selectors
 * @property {import("./theme-choice.js").ThemeChoice} themeChoice
 * @property {import("../../js/theme.js").Palette} palette
 */

/**
 * What Streamlit's run tells the stage.
 * @typedef {object} Mount
 * @property {string} version Of the server's scripts and styles.
 * @property {string} token
 * @property {string} page
 * @property {string} scene
 * @property {import("../../js/view-state.js").KeyedViewState | null} viewState
 * @property {number} run
 * @property {{key: string, sentences: string[]} | null} refusal Of the last link that was not opened.
 * @property {{key: string, dialog: string} | null} pressed A button in the header, before the stage was there.
 * @property {boolean} projector
 *
 * @typedef {object} Component
 * @property {Mount} data
 * @property {HTMLElement} parentElement
 * @property {(name: string, value: unknown) => void} setTriggerValue
 */

const REFUSALS_BEFORE_RELOAD = 10;
// How long Streamlit's script is held back, so that it does not delay the opening picture.
const HEAD_START_MS = 300;
const NO_SUCH_PAGE = "There is no page at that address, so this is the Playground.";

class Host {
  #holder = make("div", { class: "lc-holder" });
  #pageWatcher = new MutationObserver(() => this.#fitToPage());
  #refusals = 0;
  /** The keys of what Streamlit has told once, and repeats on every run. */
  #heeded = new Set();
  /** @type {Component | null} Null until Streamlit's first run. */
  #component = null;
  /** @type {string | null} A route that was chosen before then. */
  #wantedRoute = null;
  /** @type {Opening | null} Null once the stage has left it. */
  #opening;
  #setup;
  #socket;
  #transport;

  /**
   * @param {Setup} setup
   * @param {Promise<import("../../js/types.js").Spec | null> | null} picture The opening one, if the address has no link.
   */
  constructor(setup, picture) {
    const app = new URL(".", window.location.href);
    this.#setup = setup;
    const opening = /** @type {HTMLElement} */ (document.querySelector(".lc-opening"));
    this.#opening = new Opening(opening, this.#holder, chosenTheme(setup.themeChoice));
    // Two deployments on one host keep their scenes apart.
    const storage = new BrowserStorage(`linclass:${app.pathname}:`);
    this.#socket = new SocketTransport(new URL("linclass/socket", app), "", new URL("_stcore/health", app));
    const standIn = new StandIn(
      async () => picture,
      storage.stores.shared,
      () => "Connecting to the server…",
    );
    this.#transport = new AppTransport(standIn, this.#socket);
    this.stage = createStage(this.#holder, {
      transport: this.#transport,
      storage,
      theme: this.#themeOfPage(),
      navigate: (route) => this.#navigate(route),
      decks: setup.decks,
    });
    addPageStart(this.stage);
    addEngineDialogs(this.stage, {
      titles: setup.dialogs,
      site: app.href,
      call: (call, onBusy) => this.#socket.callDialog(call, onBusy),
      excuse: () => (this.stage.contact.trouble || !this.#component ? "Waiting for the server…" : ""),
    });
    const join = new URL("join", app);
    const room = new RoomHost(this.stage, this.#socket, storage.stores, { app, join });
    this.stage.dialogs.room = () => room.open();
    this.stage.on("answer", () => this.#answered());
    this.stage.on("offline", ({ forgotten }) => {
      this.#endOpening();
      if (forgotten) this.#refused();
    });
    window.addEventListener("resize", () => this.#fitToPage());
    document.addEventListener("click", (event) => this.#headerPressed(event), { capture: true });
    guardMenus(setup.selectors);
    revealExpanders();
    this.#fitToPage();
    // A tab that hosts a room has another picture.
    if (picture && !this.#socket.hasGreeting) this.stage.show(setup.place);
  }

  /** @param {Component} component */
  attach(component) {
    const [mount, before] = [component.data, this.#component?.data];
    if (mount.token !== before?.token) {
      if (this.#isOutdatedBy(mount)) return window.location.reload();
      this.#refusals = 0;
      this.#transport.useToken(mount.token);
    }
    if (!before) shareThemeChoice(this.#setup.themeChoice, this.stage.theme);
    if (mount.page !== (before ?? this.#setup.place).page) closeDialogs(this.stage);
    this.#component = component;
    this.stage.show(mount);
    if (isUnknownAddress(mount, this.#setup)) this.stage.session.notify(NO_SUCH_PAGE);
    tidyAddress(mount.projector);
    if (!this.#opening) this.#takePlace();
    this.#showDialogs(mount);
    if (!before && this.#wantedRoute !== null) goTo(this.#wantedRoute);
  }

  /**
   * The server may have restarted with a new release, or Back may have shown a kept page without asking the server.
   * A page that has just been reloaded is not reloaded again, which could go on for ever among unequal replicas.
   * @param {Mount} mount
   */
  #isOutdatedBy({ version }) {
    if (this.#component) return version !== this.#component.data.version;
    return version !== this.#setup.version && navigation().type !== "reload";
  }

  /** @param {string} route */
  #navigate(route) {
    if (this.#component) goTo(route);
    else this.#wantedRoute = route;
  }

  #answered() {
    this.#refusals = 0;
    // A deck in a frame starts higher than other pages, which is known only once it is drawn.
    if (this.#opening) queueMicrotask(() => this.#fitToPage());
    if (this.#socket.isOpen) this.#endOpening();
  }

  #endOpening() {
    this.#opening?.end((scrolled) => {
      this.#opening = null;
      this.#takePlace();
      this.#holder.closest(this.#setup.selectors.scroller)?.scrollTo(0, scrolled);
    });
  }

  /** Stand where Streamlit's last run has made room. */
  #takePlace() {
    const parent = this.#component?.parentElement;
    if (parent && this.#holder.parentElement !== parent) moveTo(parent, this.#holder);
    this.#pageWatcher.disconnect();
    for (const app of document.querySelectorAll(this.#setup.selectors.app))
      this.#pageWatcher.observe(app, { attributes: true });
    this.#fitToPage();
  }

  /** @param {Mount} mount */
  #showDialogs({ refusal, pressed }) {
    if (refusal && !this.#heeded.has(refusal.key)) showLinkRefusal(this.stage, refusal.sentences);
    if (pressed && !this.#heeded.has(pressed.key)) this.stage.dialogs[pressed.dialog]();
    this.#heeded.add(refusal?.key).add(pressed?.key);
  }

  /** Follow the theme, and fill the window from wherever the stage starts. */
  #fitToPage() {
    const holder = this.#holder;
    if (!holder.isConnected) return;
    this.stage.setTheme(this.#themeOfPage());
    const scrolled = holder.closest(`${this.#setup.selectors.scroller}, .lc-opening`)?.scrollTop ?? 0;
    holder.style.setProperty("--lc-top", `${Math.round(holder.getBoundingClientRect().top + scrolled)}px`);
  }

  /** @returns {import("../../js/theme.js").Appearance} */
  #themeOfPage() {
    const { palette, selectors } = this.#setup;
    const { projector } = this.#component?.data ?? this.#setup;
    const page = this.#opening?.element ?? document.querySelector(selectors.app) ?? document.body;
    const { backgroundColor: paper, fontFamily: font } = getComputedStyle(page);
    const [red, green, blue] = (paper.match(/[\d.]+/g) ?? []).map(Number);
    return { dark: red + green + blue < 384, paper, font, projector, palette };
  }

  /**
   * Only the stage knows what is in view, so it answers the header's buttons whenever it is on the page.
   * @param {Event} event
   */
  #headerPressed(event) {
    const { target } = event;
    const pressed = Object.keys(this.stage.dialogs).find(
      (name) => target instanceof Element && target.closest(`.st-key-${name}_button button`),
    );
    if (!pressed || !this.#holder.isConnected) return;
    event.stopPropagation();
    this.stage.dialogs[pressed]();
  }

  /** Streamlit reconnects to a restarted server without running the page, and only a run brings a new token. */
  #refused() {
    this.#component?.setTriggerValue("refresh", Date.now());
    // If Streamlit stays on another replica, a reload reunites the two.
    if (++this.#refusals >= REFUSALS_BEFORE_RELOAD) window.location.reload();
  }
}

function navigation() {
  return /** @type {PerformanceNavigationTiming} */ (performance.getEntriesByType("navigation")[0]);
}

/**
 * Streamlit then runs the first page. Its own dialog, which would say so, is turned off.
 * @param {Mount} mount
 * @param {Setup} setup
 */
function isUnknownAddress({ run, page }, { decks }) {
  const asked = new URL(navigation().name).pathname.split("/").at(-1) ?? "";
  return run === 1 && page === "" && !(asked in decks.scenes);
}

function fetchOpeningPicture() {
  const link = document.querySelector("link#lc-picture");
  if (!(link instanceof HTMLLinkElement)) return null;
  return fetch(link.href)
    .then((response) => response.json())
    .catch(() => null);
}

/** @type {Host} */
let host;

/** Resolves when Streamlit's script may start. */
export async function start() {
  supplyClipboard();
  const picture = fetchOpeningPicture();
  // Type that came after the picture would push the board aside.
  await Promise.allSettled([loadKatex(), document.fonts.load(`1em ${getComputedStyle(document.body).fontFamily}`)]);
  host = new Host(JSON.parse(document.getElementById("lc-setup")?.textContent ?? ""), picture);
  if (!picture) return;
  await new Promise((resolve) => {
    host.stage.on("answer", () => requestAnimationFrame(() => setTimeout(resolve)));
    setTimeout(resolve, HEAD_START_MS);
  });
}

/**
 * Streamlit calls this after every run, and on every remount.
 * @param {Component} component
 */
export function attach(component) {
  if (component.parentElement.isConnected) host.attach(component);
}
