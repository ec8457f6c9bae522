// The service worker, which keeps one build whole for when there is no network. The build sets `self.SITE` above it.
//
// A page names its own build's files, and no two builds share a name for different contents. So any cache may answer
// for a file, and a tab that is open while a new build arrives carries on with its own.

{
  const worker = /** @type {any} */ (self);
  /** @type {{build: string, files: string[], routes: string[], page: string}} */
  const { build, files, routes, page } = worker.SITE;
  /** @type {string} */
  const site = worker.registration.scope;
  // As in packs.js. A tab holds a lock of the same name as its build's cache.
  const [ownCache, anyCache] = [`${site}${build}`, `${site}linclass/`];
  const NETWORK_PATIENCE_MS = 2500;

  const keepAll = async () => {
    const cache = await caches.open(ownCache);
    /** @param {string} address */
    const keep = async (address) => {
      if (await cache.match(address)) return;
      const known = await caches.match(address);
      await (known ? cache.put(address, known) : cache.add(address));
    };
    await Promise.all(files.map((path) => keep(site + path)));
  };

  const dropUnusedBuilds = async () => {
    const { held = [] } = await navigator.locks.query();
    if (worker.registration.installing) return;
    const used = [ownCache, ...held.map(({ name }) => name)];
    for (const name of await caches.keys())
      if (name.startsWith(anyCache) && !used.includes(name)) await caches.delete(name);
  };

  /** @type {(request: Request, route: string) => Promise<Response>} The network comes first, as it knows of new builds. */
  const newestPage = async (request, route) => {
    const late = new Promise((resolve) => setTimeout(resolve, NETWORK_PATIENCE_MS));
    const fresh = await Promise.race([fetch(request, { cache: "no-cache" }).catch(() => null), late]);
    if (fresh instanceof Response && fresh.status < 500) return fresh;
    return new Response(page.replace("{{route}}", route), { headers: { "Content-Type": "text/html; charset=utf-8" } });
  };

  worker.oninstall = (/** @type {any} */ event) => event.waitUntil(keepAll().then(() => worker.skipWaiting()));
  worker.onactivate = (/** @type {any} */ event) => event.waitUntil(worker.clients.claim().then(dropUnusedBuilds));
  worker.onfetch = (/** @type {any} */ event) => {
    const { request } = event;
    const path = request.url.slice(site.length).replace(/[?#].*/, "");
    const route = path.replace(/(^|\/)(index\.html)?$/, "");
    if (request.method !== "GET" || !request.url.startsWith(site)) return;
    if (request.mode === "navigate" && routes.includes(route)) event.respondWith(newestPage(request, route));
    else if (request.url.startsWith(anyCache))
      event.respondWith(caches.match(request, { ignoreVary: true }).then((kept) => kept ?? fetch(request)));
  };
}
