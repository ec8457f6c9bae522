// The stage on Streamlit's page. There is one, handed from mount to mount, so that it outlives pages and runs.

import { SocketTransport } from "../../js/connection/channel.js";
import { closeDialogs, showLinkRefusal } from "../../js/overlays/dialog.js";
import { addEngineDialogs } from "../../js/dialogs/engine-dialog.js";
import { make } from "../../js/browser/dom.js";
import { loadKatex } from "../../js/browser/resources.js";
import { RoomHost } from "../../js/room/host.js";
import { createStage } from "../../js/stage.js";
import { BrowserStorage } from "../../js/keeping/storage.js";
import { goTo, tidyAddress } from "./address.js";
import { supplyClipboard } from "../../js/browser/clipboard.js";
import { guardMenus, revealExpanders } from "./menus.js";
import { shareThemeChoice } from "./theme-choice.js";

/**
 * What Streamlit's run tells the stage.
 * @typedef {object} Mount
 * @property {string} version Of the server's scripts and styles.
 * @property {string} token
 * @property {string} page
 * @property {string} scene
 * @property {import("../../js/view-state.js").KeyedViewState | null} viewState
 * @property {number} run
 * @property {import("../../js/decks/decks.js").DeckHosting} decks
 * @property {Record<string, string>} dialogs Their titles, by name.
 * @property {{key: string, sentences: string[]} | null} refusal Of the last link that was not opened.
 * @property {{key: string, dialog: string} | null} pressed A button in the header, before the stage was there.
 * @property {Record<string, string>} selectors
 * @property {import("./theme-choice.js").ThemeChoice} themeChoice
 * @property {boolean} projector
 * @property {import("../../js/theme.js").Palette} palette
 *
 * @typedef {object} Component
 * @property {Mount} data
 * @property {HTMLElement} parentElement
 * @property {(name: string, value: unknown) => void} setTriggerValue
 */

const REFUSALS_BEFORE_RELOAD = 10;
const NO_SUCH_PAGE = "There is no page at that address, so this is the Playground.";

class Host {
  #holder = make("div", { class: "lc-holder" });
  #pageWatcher = new MutationObserver(() => this.#fitToPage());
  #refusals = 0;
  /** The keys of what Streamlit has told once, and repeats on every run. */
  #heeded = new Set();
  #component;
  #transport;

  /** @param {Component} component */
  constructor(component) {
    const app = new URL(".", window.location.href);
    this.#component = component;
    const [socket, health] = ["linclass/socket", "_stcore/health"].map((path) => new URL(path, app));
    this.#transport = new SocketTransport(socket, component.data.token, health);
    // Two deployments on one host keep their scenes apart.
    const storage = new BrowserStorage(`linclass:${app.pathname}:`);
    this.stage = createStage(this.#holder, {
      transport: this.#transport,
      storage,
      theme: themeOfPage(component.data),
      navigate: goTo,
      decks: component.data.decks,
    });
    addEngineDialogs(this.stage, {
      titles: component.data.dialogs,
      site: app.href,
      call: (call, onBusy) => this.#transport.callDialog(call, onBusy),
      excuse: () => (this.stage.contact.trouble ? "Waiting for the server…" : ""),
    });
    const join = new URL("join", app);
    const room = new RoomHost(this.stage, this.#transport, storage.stores, { app, join });
    this.stage.dialogs.room = () => room.open();
    this.stage.on("answer", () => (this.#refusals = 0));
    this.stage.on("offline", ({ forgotten }) => forgotten && this.#refused());
    window.addEventListener("resize", () => this.#fitToPage());
    document.addEventListener("click", (event) => this.#headerPressed(event), { capture: true });
    shareThemeChoice(component.data.themeChoice, this.stage.theme);
    guardMenus(component.data.selectors);
    revealExpanders();
  }

  /** @param {Component} component */
  attach(component) {
    if (component.data.token !== this.#component.data.token) {
      // The server has restarted with a new release, whose engine these scripts may not understand.
      if (component.data.version !== this.#component.data.version) return window.location.reload();
      this.#refusals = 0;
      this.#transport.changeToken(component.data.token);
    }
    if (component.data.page !== this.#component.data.page) closeDialogs(this.stage);
    this.#component = component;
    this.stage.show(component.data);
    if (isUnknownAddress(component.data)) this.stage.session.notify(NO_SUCH_PAGE);
    tidyAddress(component.data.projector);
    if (this.#holder.parentElement !== component.parentElement) this.#moveTo(component.parentElement);
    this.#showDialogs(component.data);
    this.#pageWatcher.disconnect();
    for (const app of document.querySelectorAll(component.data.selectors.app))
      this.#pageWatcher.observe(app, { attributes: true });
    this.#fitToPage();
  }

  /** @param {HTMLElement} parent An open dialog that is moved no longer lies over the page, unless it is shown again. */
  #moveTo(parent) {
    parent.append(this.#holder);
    for (const dialog of this.#holder.querySelectorAll("dialog")) {
      dialog.removeAttribute("open");
      dialog.showModal();
    }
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
    this.stage.setTheme(themeOfPage(this.#component.data));
    const scrolled = holder.closest(this.#component.data.selectors.scroller)?.scrollTop ?? 0;
    holder.style.setProperty("--lc-top", `${Math.round(holder.getBoundingClientRect().top + scrolled)}px`);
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
    this.#component.setTriggerValue("refresh", Date.now());
    // If Streamlit stays on another replica, a reload reunites the two.
    if (++this.#refusals >= REFUSALS_BEFORE_RELOAD) window.location.reload();
  }
}

/** @param {Mount} mount Streamlit then runs the first page. Its own dialog, which would say so, is turned off. */
function isUnknownAddress({ run, page, decks }) {
  const asked = new URL(performance.getEntriesByType("navigation")[0].name).pathname.split("/").at(-1) ?? "";
  return run === 1 && page === "" && !(asked in decks.scenes);
}

/**
 * @param {Mount} mount
 * @returns {import("../../js/theme.js").Appearance}
 */
function themeOfPage({ palette, projector, selectors }) {
  const { backgroundColor: paper, fontFamily: font } = getComputedStyle(
    document.querySelector(selectors.app) ?? document.body,
  );
  const [red, green, blue] = (paper.match(/[\d.]+/g) ?? []).map(Number);
  return { dark: red + green + blue < 384, paper, font, projector, palette };
}

/** @type {Host | null} */
let host = null;
supplyClipboard();
// Formulas that came after the picture would push the board aside.
const typesetter = loadKatex();

/**
 * Streamlit calls this after every run, and on every remount.
 * @param {Component} component
 */
export async function attach(component) {
  await typesetter;
  if (component.parentElement.isConnected) (host ??= new Host(component)).attach(component);
}
