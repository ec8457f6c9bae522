// Starting Pyodide with the app imported: from the memory image of an earlier visit, or else from the beginning.

import { checkLayout, linkLibraries, readImage, storeImage } from "./memory-image.js";
import { mount, unxz } from "./unpacking.js";

/** @import { MemoryImage } from "./memory-image.js" */
/** @import { Unpacking } from "./unpacking.js" */

const WORK = "/work";
const OF_PYODIDE = ["loader", "module", "wasm", "stdlib"];
const FOLDERS = ["libraries", "app"];

export class Runtime {
  /** @type {any} Pyodide. */
  python;
  /** @type {Record<string, Promise<any>>} Pyodide's own files. Each is made ready as soon as it arrives. */
  #parts = {};
  #bundles;
  #about;

  /**
   * @param {Unpacking} bundles
   * @param {object} about Pyodide's, from its lock file.
   */
  constructor(bundles, about) {
    this.#bundles = bundles;
    this.#about = about;
  }

  /** Tells the page which bundles to send, and how far it has come. */
  async start() {
    const reading = Promise.all([this.#bundles.missing([...OF_PYODIDE, ...FOLDERS]), readImage()]);
    this.#parts = {
      loader: this.#import("loader"),
      module: this.#import("module"),
      wasm: this.#bundles.contents("wasm").then((bytes) => WebAssembly.compile(bytes)),
      stdlib: this.#bundles.contents("stdlib"),
    };
    this.#parts.wasm.catch(reportError);
    const [missing, image] = await reading;
    postMessage({ missing });
    if (image && !missing.length) {
      try {
        return await this.#restore(image);
      } catch (error) {
        console.warn("Python starts from the beginning.", error);
      }
    }
    await this.#startAfresh();
  }

  /** @param {string} name A bundle that becomes a folder on Python's path. */
  async install(name) {
    mount(this.python.FS, `${WORK}/${name}`, await this.#folder(name));
    this.python.runPython(`import sys; sys.path.append("${WORK}/${name}")`);
  }

  async #startAfresh() {
    this.python = await this.#load({ _makeSnapshot: true });
    postMessage({ started: "python" });
    await this.install("libraries");
    this.python.runPython("import numpy");
    postMessage({ started: "numpy" });
    await this.install("app");
    this.python.runPython("from linclass_app.hosts.worker.start import prepare; prepare()");
    storeImage(this.python);
  }

  /** @param {MemoryImage} image */
  async #restore({ bytes, about: layout }) {
    const folders = await Promise.all(FOLDERS.map((name) => this.#folder(name)));
    /** @param {any} module */
    const beforeRun = (module) => {
      FOLDERS.forEach((name, index) => mount(module.FS, `${WORK}/${name}`, folders[index]));
      linkLibraries(module, layout);
    };
    this.python = await this.#load({ _loadSnapshot: bytes }, async (create, settings) => {
      const module = await create({ ...settings, preRun: [...settings.preRun, beforeRun] });
      checkLayout(module, layout);
      return module;
    });
    performance.mark("restored");
    postMessage({ started: "python" });
    postMessage({ started: "numpy" });
  }

  /**
   * @param {object} options
   * @param {(create: (settings: object) => Promise<any>, settings: any) => Promise<any>} createModule
   */
  async #load(options, createModule = (create, settings) => create(settings)) {
    const [{ loadPyodide }, { default: create }] = await Promise.all([this.#parts.loader, this.#parts.module]);
    // Pyodide fetches only its WebAssembly, which is compiled already, and its standard library. So it reaches no host.
    self.fetch = async (address) => new Response(String(address).endsWith(".wasm") ? null : await this.#parts.stdlib);
    WebAssembly.instantiateStreaming = async (_, imports) => {
      /** @type {WebAssembly.Module} */
      const module = await this.#parts.wasm;
      const started = WebAssembly.instantiate(module, imports);
      // Pyodide only logs a failure here, and then waits for ever.
      started.catch(reportError);
      return { instance: await started, module };
    };
    return loadPyodide({
      ...options,
      createPyodideModule: (/** @type {object} */ settings) => createModule(create, settings),
      indexURL: new URL(".", location.href).href,
      lockFileContents: { info: this.#about, packages: {} },
      env: { LINCLASS_DECKS: `${WORK}/app/decks`, PYTHONDONTWRITEBYTECODE: "1" },
    });
  }

  /** @param {string} name */
  #folder(name) {
    return this.#bundles.contents(name, (bundle) => unxz(this.python, bundle));
  }

  /** @param {string} name */
  async #import(name) {
    const script = new Blob([await this.#bundles.contents(name)], { type: "text/javascript" });
    return import(URL.createObjectURL(script));
  }
}
