// What a visit stores so that the next one starts sooner. The site also works if nothing can be stored.

// A build's folder is named after all of its contents, so a new build never finds what an older one has stored.
// offline.js deletes the cache of that name when the build is no longer used.
const BUILD = new URL(".", location.href).href;
// The visitor's scenes and the files for offline use must not run out of space because of this.
const LEAST_FREE_BYTES = 200e6;

/** Storing takes time, so it waits until this is called. */
export let beginStoring = () => {};
const mayStore = new Promise((resolve) => (beginStoring = () => resolve(null)));

/**
 * @param {string} name
 * @returns {Promise<{bytes: Uint8Array<ArrayBuffer>, about: any} | null>}
 */
export async function readStored(name) {
  try {
    const response = await caches.match(`${BUILD}stored/${name}`, { cacheName: BUILD });
    if (!response) return null;
    const about = JSON.parse(response.headers.get("About") ?? "");
    return { bytes: new Uint8Array(await response.arrayBuffer()), about };
  } catch {
    return null;
  }
}

/**
 * @param {string} name
 * @param {Uint8Array<ArrayBuffer>} bytes
 * @param {object} about
 */
export async function store(name, bytes, about = {}) {
  await mayStore;
  try {
    const { quota = 0, usage = 0 } = await navigator.storage.estimate();
    if (quota - usage < LEAST_FREE_BYTES) return;
    const cache = await caches.open(BUILD);
    const response = new Response(new Blob([bytes]), { headers: { About: JSON.stringify(about) } });
    await cache.put(`${BUILD}stored/${name}`, response);
  } catch {
    // The next visit does this work again.
  }
}
