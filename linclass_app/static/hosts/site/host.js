// The stage on a static site, with a menu above it. There is one, and one Python, however many pages are visited.

import { supplyClipboard } from "../../js/browser/clipboard.js";
import { showLinkRefusal } from "../../js/overlays/dialog.js";
import { addEngineDialogs } from "../../js/dialogs/engine-dialog.js";
import { addPageStart } from "../../js/access/page_start.js";
import { make } from "../../js/browser/dom.js";
import { BrowserStorage } from "../../js/keeping/storage.js";
import { loadKatex, locateWith } from "../../js/browser/resources.js";
import { createStage } from "../../js/stage.js";
import { Address } from "./address.js";
import { Footer } from "./footer.js";
import { Header } from "./header.js";
import { Appearance } from "./appearance.js";
import { Openings, READER } from "./openings.js";
import { Bundles } from "./bundles.js";
import { Python } from "./python.js";
import { Starting } from "./starting.js";
import { SiteTransport } from "./transport.js";

/** @import { Opening } from "./openings.js" */

/**
 * @typedef {{page: string, scene: string, title: string}} Place
 *
 * @typedef {object} Site As linclass_app/hosts/site/files.py and loader.js describe it.
 * @property {URL} site
 * @property {URL} files This build's folder.
 * @property {(name: string) => Promise<any>} read Gives the JSON in one of its files.
 * @property {Record<string, Place[]>} menu By heading.
 * @property {Record<string, {path: string, size: number}>} bundles
 * @property {Record<string, string>} dialogs Their titles, by name.
 * @property {{worker: Worker, events: Event[]}} early Python's worker, and what it has said so far.
 * @property {import("../../js/theme.js").Palette} palette
 * @property {string} logo
 */

/** @param {Site} site Browsers allow it at https:// addresses, and on the computer that serves the site. */
function keepForOffline({ site }) {
  return navigator.serviceWorker.register(new URL("offline.js", site), { updateViaCache: "none" });
}

class Host {
  #holder = make("main", { class: "lc-holder", tabindex: -1 });
  /** Counts the pages shown, so that work for one that has been left is dropped. */
  #visits = 0;
  /** Until then, Python may not know the page's scene. */
  #shown = Promise.resolve();
  #address;
  #openings;
  #python;
  #stage;
  #appearance;
  #header;
  #footer;

  /**
   * @param {Site} site
   * @param {string} route
   * @param {Opening} opening
   */
  constructor(site, route, opening) {
    const [bundles, places] = [new Bundles(site), Object.values(site.menu).flat()];
    const python = (this.#python = new Python(site, bundles));
    // Two sites on one host keep their scenes apart.
    const storage = new BrowserStorage(`linclass:${site.site.pathname}:`);
    /** @param {string} to */
    const navigate = (to) => this.#address.go(to) && this.#arrive();
    this.#address = new Address(site.site, places, route);
    this.#openings = new Openings(site, storage.stores.shared, [route, opening]);
    this.#appearance = new Appearance(this.#address, storage.stores.shared, (appearance) =>
      this.#stage.setTheme(appearance),
    );
    locateWith((name) => bundles.locate(name));
    this.#stage = createStage(this.#holder, {
      transport: new SiteTransport(python, this.#openings),
      storage,
      theme: { ...this.#appearance.now, palette: site.palette },
      navigate,
      decks: {
        studio: places.find(({ scene }) => scene === READER)?.page ?? "",
        scenes: Object.fromEntries(places.map(({ page, scene }) => [page, scene])),
        onlyPlays: true,
      },
    });
    addPageStart(this.#stage);
    addEngineDialogs(this.#stage, {
      titles: site.dialogs,
      site: site.site.href,
      call: (call) => python.runDialog("call_dialog", call),
      ready: () => Promise.all([python.ready(), this.#shown]),
      excuse: () => (python.isReady ? "" : "Waiting for Python to start…"),
    });
    this.#header = new Header(site, this.#address, this.#appearance, { navigate, share: this.#stage.dialogs.share });
    this.#footer = new Footer(this.#address, {
      navigate,
      takeAlong: () => this.#takeAlong(navigate),
      notation: () => this.#stage.session.document?.notation ?? "bishop",
    });
    const starting = new Starting(python, "Your scenes are kept. If the site has just been updated, reload the page.");
    document.body.append(this.#header.element, starting.element, this.#holder, this.#footer.element);
    window.addEventListener("popstate", () => this.#arrive());
    this.#arrive();
    loadKatex();
    python.on("ready", () =>
      python
        .prepareDialogs()
        .then(() => keepForOffline(site))
        .catch(() => {}),
    );
    python.start(site.early);
  }

  #arrive() {
    this.#shown = this.#show();
  }

  async #show() {
    const [visit, { place, link }] = [++this.#visits, this.#address];
    document.title = `${place.title} · LinClass`;
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    this.#appearance.apply();
    // The link that led here may be about to go from the page.
    if (visit > 1) this.#holder.focus({ preventScroll: true });
    this.#header.show(place);
    window.scrollTo(0, 0);
    const opening = this.#openings.of(place.page);
    this.#footer.show(null);
    opening.then((drawn) => visit === this.#visits && this.#footer.show(drawn?.footer ?? null));
    // The build's picture would be of another scene than the link's, so the page waits for Python, however long.
    if (link && !this.#python.isReady) await new Promise((resolve) => this.#python.on("ready", resolve));
    if (visit !== this.#visits) return;
    const following = link && this.#python.run("follow_link", place.page, link);
    const { viewState, refusal } = (await following?.catch(({ message }) => ({ refusal: [message] }))) ?? {};
    if (visit !== this.#visits) return this.#stage.session.refresh(true);
    if (link) this.#address.dropLink();
    await this.#stage.show({ ...place, viewState: viewState && { ...viewState, key: String(visit) } });
    if (refusal) showLinkRefusal(this.#stage, refusal);
  }

  /** @param {(route: string) => void} navigate */
  async #takeAlong(navigate) {
    const [visit, { page }, { session }] = [this.#visits, this.#address.place, this.#stage];
    try {
      if (!this.#python.isReady) session.announceNews("The Playground opens once Python has started.");
      await Promise.all([this.#python.ready(), this.#shown]);
      if (visit !== this.#visits) return;
      await this.#python.run("take_along", page);
      navigate("");
    } catch (error) {
      session.notify(/** @type {Error} */ (error).message);
    }
  }
}

/** @type {(site: Site, route: string, opening: Opening) => void} */
export function start(site, route, opening) {
  supplyClipboard();
  new Host(site, route, opening);
}
