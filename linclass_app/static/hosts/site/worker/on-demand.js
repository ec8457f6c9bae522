// The files of data sets that are downloaded only when they are chosen. See linclass_app/data/on_demand.py.

/**
 * @param {Record<string, {path: string, size: number}>} files
 * @returns {Promise<(name: string) => Uint8Array>} Gives a file, still compressed, or no bytes if it cannot be had.
 */
export async function onDemand(files) {
  const build = new URL(".", location.href).href;
  /** @param {string} name */
  const addressOf = (name) => new URL(`../../${files[name].path}`, build);

  // Python cannot wait for a promise, so those that an earlier visit stored are read before it starts.
  /** @type {Map<string, ArrayBuffer | undefined>} */
  const stored = new Map();
  /** @param {string} name */
  const read = async (name) => stored.set(name, await (await caches.match(addressOf(name)))?.arrayBuffer());
  await Promise.allSettled(Object.keys(files).map(read));

  /** @type {(name: string, bytes: ArrayBuffer) => Promise<void>} */
  const keep = async (name, bytes) => (await caches.open(build)).put(addressOf(name), new Response(bytes));

  return (name) => {
    const bytes = stored.get(name) ?? downloadNow(addressOf(name));
    if (bytes?.byteLength !== files[name].size) return new Uint8Array();
    // Where the browser keeps nothing, the data set works while the site is online.
    keep(name, bytes).catch(() => {});
    return new Uint8Array(bytes);
  };
}

const DOWNLOAD_PATIENCE_MS = 20_000;

/** @type {(address: URL) => ArrayBuffer | null} */
function downloadNow(address) {
  const request = new XMLHttpRequest();
  try {
    request.open("GET", address, false);
    request.responseType = "arraybuffer";
    request.timeout = DOWNLOAD_PATIENCE_MS;
    request.send();
  } catch {
    return null;
  }
  return request.status === 200 ? request.response : null;
}
