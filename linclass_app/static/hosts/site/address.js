// The page's address, which says what is shown and how. Its routes and parameters are the server's.

/** @import { Place } from "./host.js" */

const OF_A_LINK = ["scene", "view", "step", "visit", "deck"];
// These last from page to page.
const OF_A_VISIT = ["projector", "embed", "embed_options"];

export class Address {
  #site;
  #places;
  #first;

  /**
   * @param {URL} site
   * @param {Place[]} places
   * @param {string} first The route of the page that was loaded.
   */
  constructor(site, places, first) {
    this.#site = site;
    this.#places = new Map(places.map((place) => [place.page, place]));
    this.#first = first;
  }

  get place() {
    const route = location.pathname.slice(this.#site.pathname.length).replace(/(^|\/)(index\.html)?$/, "");
    return /** @type {Place} */ (this.#places.get(route) ?? this.#places.get(this.#first));
  }

  get parameters() {
    return new URLSearchParams(location.search);
  }

  /** The parameters, if they hold a scene or a deck. */
  get link() {
    const { parameters } = this;
    return parameters.has("scene") || parameters.has("deck") ? Object.fromEntries(parameters) : null;
  }

  /** @param {string} name */
  isOn(name) {
    return ["true", "1", "yes", "on", ""].includes(this.parameters.get(name)?.toLowerCase() ?? "absent");
  }

  /** @param {string} route Each is a folder. */
  of(route) {
    const url = new URL(route && `${route}/`, this.#site);
    url.search = String(new URLSearchParams([...this.parameters].filter(([name]) => OF_A_VISIT.includes(name))));
    return url.href;
  }

  /** @param {string} route Return whether that is another page. */
  go(route) {
    const isAnother = route !== this.place.page && this.#places.has(route);
    if (isAnother) history.pushState(null, "", this.of(route));
    return isAnother;
  }

  /** A reload must keep the edits made since the link was opened. */
  dropLink() {
    this.#change((parameters) => OF_A_LINK.forEach((name) => parameters.delete(name)));
  }

  /** @param {boolean} isOn */
  setProjector(isOn) {
    this.#change((parameters) => (isOn ? parameters.set("projector", "true") : parameters.delete("projector")));
  }

  /** @param {(parameters: URLSearchParams) => void} change */
  #change(change) {
    const url = new URL(location.href);
    change(url.searchParams);
    history.replaceState(null, "", url);
  }
}
