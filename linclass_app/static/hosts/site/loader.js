// Every page of a site holds this. It fetches all that the first picture needs at once, in one more round trip.

(async () => {
  // It stays where this script may not run, and comes back if the host forbids something later.
  const blocked = /** @type {HTMLElement} */ (document.getElementById("blocked"));
  blocked.remove();
  document.addEventListener("securitypolicyviolation", ({ disposition, blockedURI }) => {
    const isOurs = /^(blob|data|inline|wasm-eval)/.test(blockedURI) || blockedURI.startsWith(location.origin);
    if (disposition === "enforce" && isOurs) document.body.prepend(blocked);
  });
  const { route, build } = JSON.parse(document.getElementById("place")?.textContent ?? "");
  // Hosts differ on whether a folder's address ends in a slash, so the site's own is worked out and not relative.
  const folder = location.pathname.replace(/index\.html$/, "").replace(/\/?$/, "/");
  const site = new URL(route ? folder.replace(/[^/]+\/$/, "") : folder, location.href);
  const files = new URL(build, site);
  /** @type {(tag: string, properties: object) => HTMLElement} */
  const add = (tag, properties) => document.head.appendChild(Object.assign(document.createElement(tag), properties));
  /** @param {string} name */
  const read = async (name) => {
    const response = await fetch(new URL(name, files));
    if (!response.ok || !response.body) throw new Error(`The host answered ${response.status} for ${build}${name}.`);
    return new Response(response.body.pipeThrough(new DecompressionStream("gzip"))).json();
  };
  try {
    if (location.protocol === "file:") throw new Error("It must be served by a web host, and not opened as a file.");
    if (!HTMLScriptElement.supports?.("importmap")) throw new Error("This browser is too old. Please update it.");
    add("base", { href: site });
    // Python takes longest to start, so it goes first. python.js takes the worker over, with all that it has said.
    const worker = new Worker(`${files}worker.js`, { type: "module" });
    /** @type {Event[]} */
    const events = [];
    worker.onmessage = worker.onerror = (/** @type {Event} */ event) => events.push(event);
    document.querySelector("link[rel=icon]")?.setAttribute("href", `${files}icon.svg`);
    const sheet = add("link", { id: "lc-essentials", rel: "stylesheet", href: `${files}stage.css` });
    const styled = new Promise((resolve, reject) => {
      sheet.onload = resolve;
      sheet.onerror = () => reject(new Error(`${build}stage.css could not be fetched.`));
    });
    const font = new FontFace("Source Sans", `url("${files}font.woff2")`, { weight: "100 900" });
    document.fonts.add(font);
    const [{ entry, modules, ...contents }, opening] = await Promise.all([
      read("stage.bin"),
      read(`page-${route}.bin`),
      styled,
      font.load().catch(() => {}),
    ]);
    const imports = Object.fromEntries(
      Object.entries(modules).map(([name, source]) => [
        name,
        URL.createObjectURL(new Blob([source], { type: "text/javascript" })),
      ]),
    );
    add("script", { type: "importmap", textContent: JSON.stringify({ imports }) });
    Object.assign(window, { LINCLASS_BUILD: files });
    const { start } = await import(imports[entry]);
    await start({ ...contents, site, files, read, early: { worker, events } }, route, opening);
  } catch (error) {
    const advice = location.protocol === "file:" ? "" : " Reload the page to try again.";
    const words = `LinClass could not be loaded. ${/** @type {Error} */ (error).message.replace(/\.?$/, ".")}${advice}`;
    document.body.append(Object.assign(document.createElement("p"), { role: "alert", textContent: words }));
  }
})();
