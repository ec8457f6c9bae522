// The large files of a site, which are stored compressed.

/** @import { Site } from "./host.js" */

export class Bundles {
  #site;

  /** @param {Site} site */
  constructor(site) {
    this.#site = site;
    // While this tab is open, offline.js leaves its build's cache alone.
    navigator.locks?.request(site.files.href, { mode: "shared" }, () => new Promise(() => {})).catch(() => {});
  }

  /** @param {string[]} names */
  sizeOf(names) {
    return names.reduce((sum, name) => sum + this.#site.bundles[name].size, 0);
  }

  /**
   * @param {string} name
   * @param {(bytes: number) => void} arrived
   * @returns {Promise<Blob>} Still compressed.
   */
  async fetch(name, arrived = () => {}) {
    const { path, size } = this.#site.bundles[name];
    const address = new URL(path, this.#site.site);
    const parts = [];
    try {
      const response = await fetch(address, { cache: "no-cache" }); // a damaged copy must not outlast its repair
      if (!response.ok || !response.body) throw new Error(`the host answered ${response.status}`);
      const reader = response.body.getReader();
      for (let part; !(part = await reader.read()).done; arrived(part.value.length)) parts.push(part.value);
    } catch (error) {
      const cause = error instanceof TypeError ? "the connection was lost" : /** @type {Error} */ (error).message;
      throw new Error(`${path} could not be fetched: ${cause}.`);
    }
    const bundle = new Blob(parts);
    if (bundle.size !== size) throw new Error(`${path} is damaged or cut short on the host.`);
    // So that offline.js need not fetch it again. Where the browser keeps nothing, the site works while it is online.
    this.#keep(address, bundle).catch(() => {});
    return bundle;
  }

  /** @param {string} name Return the address of a file under `static/`. */
  async locate(name) {
    const library = /^vendor\/(\w+)\.js$/.exec(name)?.[1];
    return library ? this.#script(library) : new URL(name, this.#site.files).href;
  }

  /** @param {string} name Return an address for a script that is packed. */
  async #script(name) {
    const text = (await this.fetch(name)).stream().pipeThrough(new DecompressionStream("gzip"));
    return URL.createObjectURL(await new Response(text, { headers: { "Content-Type": "text/javascript" } }).blob());
  }

  /** @type {(address: URL, bundle: Blob) => Promise<void>} */
  async #keep(address, bundle) {
    const cache = await caches.open(this.#site.files.href);
    if (!(await cache.match(address))) await cache.put(address, new Response(bundle));
  }
}
