// The service worker, which keeps one build whole for when there is no network. The build sets `self.SITE` above it.
//
// A page names its own build's files, and no two builds share a name for different contents. So any cache may answer
// for a file, and a tab that is open while a new build arrives carries on with its own.

{
  const worker = /** @type {any} */ (self);
  /** @type {{build: string, files: Record<string, string>, onDemand: string[], routes: string[], page: string}} */
  const { build, files, onDemand, routes, page } = worker.SITE;
  /** @type {string} */
  const site = worker.registration.scope;
  // As in bundles.js. A tab holds a lock of the same name as its build's cache.
  const ownCache = `${site}${build}`;
  /** @param {string} name Another site may lie in a folder of this one. */
  const isOfThisSite = (name) => name.replace(/linclass\/\w+\/$/, "") === site;
  const NETWORK_PATIENCE_MS = 2500;

  const keepAll = async () => {
    const cache = await caches.open(ownCache);
    /** @type {(path: string, integrity: string) => Promise<void>} One that is half uploaded must not be kept. */
    const keep = async (path, integrity) => {
      const address = site + path;
      if (await cache.match(address)) return;
      const known = await caches.match(address);
      if (known) await cache.put(address, known);
      else if (!onDemand.includes(path)) await cache.add(new Request(address, { integrity, cache: "no-cache" }));
    };
    await Promise.all(Object.entries(files).map(([path, hash]) => keep(path, hash)));
  };

  const dropUnusedBuilds = async () => {
    const { held = [] } = await navigator.locks.query();
    if (worker.registration.installing) return;
    const used = [ownCache, ...held.map(({ name }) => name)];
    for (const name of await caches.keys()) if (isOfThisSite(name) && !used.includes(name)) await caches.delete(name);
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
    else if (path.startsWith("linclass/"))
      event.respondWith(caches.match(request, { ignoreVary: true }).then((kept) => kept ?? fetch(request)));
  };
}
