// The worker's bundles. The first visit decompresses and stores each one, and later visits only read it.

import { readStored, store } from "./store.js";

/** @typedef {Uint8Array<ArrayBuffer>} Bytes */

export class Unpacking {
  /** @type {Map<string, {bundle: Promise<Blob>, arrived: (bundle: Blob) => void}>} */
  #expected = new Map();
  /** @type {Map<string, ReturnType<typeof readStored>>} */
  #readAhead = new Map();

  /** @param {string[]} names Starts to read them, and returns those that the page must send. */
  async missing(names) {
    for (const name of names) this.#readAhead.set(name, readStored(name));
    const found = await Promise.all(this.#readAhead.values());
    return names.filter((_, index) => !found[index]);
  }

  /** @type {(name: string, bundle: Blob) => void} */
  receive(name, bundle) {
    this.#expect(name).arrived(bundle);
  }

  /**
   * @param {string} name
   * @param {(bundle: Blob) => Promise<Bytes>} decompress
   */
  async contents(name, decompress = gunzip) {
    const reading = this.#readAhead.get(name) ?? readStored(name);
    this.#readAhead.delete(name);
    const stored = await reading;
    if (stored) return stored.bytes;
    const bytes = await decompress(await this.#expect(name).bundle);
    store(name, bytes);
    return bytes;
  }

  /** @param {string} name */
  #expect(name) {
    /** @type {(bundle: Blob) => void} */
    let arrived = () => {};
    const bundle = new Promise((resolve) => (arrived = resolve));
    const expected = this.#expected.get(name) ?? { bundle, arrived };
    this.#expected.set(name, expected);
    return expected;
  }
}

/** @param {Blob} bundle */
async function gunzip(bundle) {
  const stream = bundle.stream().pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/** @type {(python: any, bundle: Blob) => Promise<Bytes>} Browsers do not know this format, but Python does. */
export async function unxz(python, bundle) {
  python.FS.writeFile("/bundle.xz", new Uint8Array(await bundle.arrayBuffer()));
  // Piece by piece, since Python's memory never shrinks again.
  python.runPython(`
import lzma, shutil
with lzma.open("/bundle.xz") as source, open("/bundle", "wb") as target:
    shutil.copyfileobj(source, target)`);
  const bytes = python.FS.readFile("/bundle");
  for (const file of ["/bundle.xz", "/bundle"]) python.FS.unlink(file);
  return bytes;
}

/**
 * Puts a bundle's files in a folder, without copying their contents.
 *
 * @param {any} FS Pyodide's file system.
 * @param {string} root
 * @param {Bytes} bytes As `_joined` in linclass_app/hosts/site/bundles.py writes them.
 */
export function mount(FS, root, bytes) {
  let position = bytes.indexOf("\n".charCodeAt(0)) + 1;
  const { folders, sizes } = JSON.parse(new TextDecoder().decode(bytes.subarray(0, position)));
  FS.mkdirTree(root);
  for (const folder of folders) FS.mkdir(`${root}/${folder}`);
  for (const [file, size] of sizes) {
    FS.writeFile(`${root}/${file}`, bytes.subarray(position, position + size), { canOwn: true });
    position += size;
  }
}
