// The page's end of the worker that runs Python: starting it, and starting it again if it dies.

import { Emitter } from "../../js/browser/emitter.js";

/** @import { Site } from "./host.js" */
/** @import { Bundles } from "./bundles.js" */

// Each group has the link to itself, so that Python can start while NumPy is on its way.
const IN_ORDER = [["loader", "module", "wasm", "stdlib"], ["libraries"], ["app"]];
const STAGES = ["python", "numpy", "app"];
const DOWNLOADS_SHARE = 0.7;
// A scene that ends Python each time that it is drawn must not start it for ever.
const [MOST_RESTARTS, WITHIN_MS] = [3, 60_000];
const STOPPED = "Python stopped, as it does when something needs more memory than the browser allows.";

/** Fires "progress" with a share, "ready", "answer", "lost" before a restart, and "failure" with a sentence. */
export class Python extends Emitter {
  isReady = false;
  failure = "";
  /** @type {Worker | null} */
  #worker = null;
  /** @type {Map<number, {resolve: (reply: any) => void, reject: (error: Error) => void}>} */
  #calls = new Map();
  /** @type {Promise<void> | null} */
  #dialogsSent = null;
  #counts = { calls: 0, bytes: 0, stages: 0 };
  /** @type {number[]} When it has died. */
  #deaths = [];
  #flag = "";
  #site;
  #bundles;

  /**
   * @param {Site} site
   * @param {Bundles} bundles
   */
  constructor(site, bundles) {
    super();
    this.#site = site;
    this.#bundles = bundles;
  }

  /** @param {Site["early"]} [early] The worker that loader.js has started. */
  start(early) {
    Object.assign(this.#counts, { bytes: 0, stages: 0 });
    this.failure = "";
    this.#advance(0, 0);
    const worker = early?.worker ?? new Worker(new URL("worker.js", this.#site.files), { type: "module" });
    this.#worker = worker;
    if (typeof WebAssembly !== "object") return this.#fail("This browser has WebAssembly turned off, or lacks it.");
    /** @param {any} event */
    const hear = (event) => {
      if (worker !== this.#worker) return;
      if (event.type === "message") this.#heard(event.data);
      else this.#fail(event.message ?? "worker.js could not be run.");
    };
    worker.onmessage = worker.onerror = hear;
    early?.events.forEach(hear);
  }

  /** @param {object} request Only while it is ready. */
  send(request) {
    this.#post({ request: JSON.stringify(request) });
  }

  /** Resolves once it is ready, and rejects if it cannot start. */
  ready() {
    return new Promise((resolve, reject) => {
      if (this.isReady) return resolve(null);
      if (this.failure) return reject(new Error(this.failure));
      this.addEventListener("ready", resolve, { once: true });
      this.addEventListener("failure", () => reject(new Error(this.failure)), { once: true });
    });
  }

  /**
   * @param {string} call A method of linclass_app/hosts/worker/calls.py.
   * @param {...unknown} given
   * @returns {Promise<any>}
   */
  async run(call, ...given) {
    await this.ready();
    return this.#ask({ call, given: JSON.stringify(given) });
  }

  /** @type {Python["run"]} Like `run`, once the libraries of dialogs have arrived. */
  async runDialog(call, ...given) {
    await this.ready();
    await this.prepareDialogs();
    return this.#ask({ call, given: JSON.stringify(given), needsDialogs: true });
  }

  prepareDialogs() {
    return (this.#dialogsSent ??= this.#sendBundle(this.#worker, "dialogs").catch((error) => {
      this.#dialogsSent = null;
      throw error;
    }));
  }

  /** @param {string[]} missing The bundles that no earlier visit has stored. */
  async #download(missing) {
    const worker = this.#worker;
    this.#advance(this.#bundles.sizeOf(IN_ORDER.flat()) - this.#bundles.sizeOf(missing), 0);
    try {
      for (const group of IN_ORDER) {
        const names = group.filter((name) => missing.includes(name));
        await Promise.all(names.map((name) => this.#sendBundle(worker, name, (bytes) => this.#advance(bytes, 0))));
      }
    } catch (error) {
      if (worker === this.#worker) this.#fail(/** @type {Error} */ (error).message);
    }
  }

  /** @type {(worker: Worker | null, name: string, arrived?: (bytes: number) => void) => Promise<void>} */
  async #sendBundle(worker, name, arrived) {
    worker?.postMessage({ name, bundle: await this.#bundles.fetch(name, arrived) });
  }

  /** @param {object} message */
  #ask(message) {
    const id = ++this.#counts.calls;
    if (!this.isReady) throw new Error(STOPPED);
    this.#post({ ...message, id });
    return new Promise((resolve, reject) => this.#calls.set(id, { resolve, reject }));
  }

  /** @param {object} message Revoking the last one's flag tells a busy Python that there is news. */
  #post(message) {
    const last = this.#flag;
    this.#flag = URL.createObjectURL(new Blob());
    this.#worker?.postMessage({ ...message, flag: this.#flag });
    URL.revokeObjectURL(last);
  }

  /** @type {(bytes: number, stages: number) => void} */
  #advance(bytes, stages) {
    const fetched = (this.#counts.bytes += bytes) / this.#bundles.sizeOf(IN_ORDER.flat());
    const started = (this.#counts.stages += stages) / STAGES.length;
    if (!this.failure) this.announce("progress", DOWNLOADS_SHARE * fetched + (1 - DOWNLOADS_SHARE) * started);
  }

  /** @param {import("../../js/types.js").Spec} message */
  #heard({ answer, missing, started, reply, to, failure }) {
    if (answer) this.announce("answer", JSON.parse(answer));
    else if (missing) this.#download(missing);
    else if (reply) {
      this.#calls.get(to)?.resolve(JSON.parse(reply));
      this.#calls.delete(to);
    } else if (started) {
      performance.mark(`started ${started}`);
      this.#advance(0, 1);
      this.isReady = started === STAGES.at(-1);
      if (this.isReady) this.announce("ready");
    } else this.#fail(failure);
  }

  /** @param {string} cause */
  #fail(cause) {
    const [hadStarted, now] = [this.isReady, performance.now()];
    if (hadStarted) this.#deaths = [...this.#deaths.filter((time) => now - time < WITHIN_MS), now];
    this.#worker?.terminate();
    [this.#worker, this.#dialogsSent, this.isReady] = [null, null, false];
    for (const { reject } of this.#calls.values()) reject(new Error(STOPPED));
    this.#calls.clear();
    if (hadStarted && this.#deaths.length <= MOST_RESTARTS) {
      this.announce("lost");
      return void this.start();
    }
    this.failure = hadStarted ? STOPPED : `Python could not start. ${cause.replace(/\.?$/, ".")}`;
    this.announce("failure", this.failure);
  }
}
