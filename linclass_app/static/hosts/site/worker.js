// Runs Python away from the page, so that no fit can freeze it. python.js is the other end.

{
  const WORK = "/work";
  /** @type {any} */
  let python;
  /** @type {any} linclass_app/hosts/worker/tab.py */
  let tab;
  let [flag, timer] = ["", 0];
  /** @type {Record<string, {bundle: Promise<Blob>, arrived: (bundle: Blob) => void}>} */
  const expected = {};
  // A task on this channel runs after the messages that are waiting, and sooner than any timer would.
  const { port1: soon, port2: due } = new MessageChannel();
  let isDue = false;

  /** @param {string} name */
  const expect = (name) => {
    /** @type {(bundle: Blob) => void} */
    let arrived = () => {};
    const bundle = new Promise((resolve) => (arrived = resolve));
    return (expected[name] ??= { bundle, arrived });
  };

  /** @type {(name: string, type?: string) => Promise<Response>} */
  const unpacked = async (name, type = "text/javascript") => {
    const contents = (await expect(name).bundle).stream().pipeThrough(new DecompressionStream("gzip"));
    return new Response(contents, { headers: { "Content-Type": type } });
  };

  /** @param {string} name */
  const imported = async (name) => import(URL.createObjectURL(await (await unpacked(name)).blob()));

  /** @param {string} name */
  const install = async (name) => {
    python.FS.writeFile("/bundle", new Uint8Array(await (await expect(name).bundle).arrayBuffer()));
    python.runPython(`
import io, lzma, os, sys, zipfile
with open("/bundle", "rb") as bundle:
    zipfile.ZipFile(io.BytesIO(lzma.decompress(bundle.read()))).extractall("${WORK}/${name}")
os.remove("/bundle")
sys.path.append("${WORK}/${name}")`);
  };

  /** @param {unknown} error */
  const fail = (error) => {
    console.error(error);
    postMessage({
      failure: String(/** @type {Error} */ (error)?.message ?? error)
        .trim()
        .split("\n")
        .at(-1),
    });
  };

  // Without special headers there is no shared memory, and no message is heard while Python runs. But each message
  // comes with the address of an empty blob, which the page revokes when it sends the next.
  const isOvertaken = () => {
    const request = new XMLHttpRequest();
    try {
      request.open("GET", flag, false);
      request.send();
    } catch {
      return true;
    }
    return request.status !== 200;
  };

  /** @param {object} about Pyodide's, from its lock file. */
  const start = async (about) => {
    // These two are all that Pyodide fetches, so it can reach no host.
    self.fetch = (address) =>
      String(address).endsWith(".wasm") ? unpacked("wasm", "application/wasm") : unpacked("stdlib", "application/zip");
    // Pyodide only logs a failure here, and then waits for ever.
    const instantiate = WebAssembly.instantiateStreaming;
    WebAssembly.instantiateStreaming = (source, imports) => {
      const started = instantiate(source, imports);
      started.catch(fail);
      return started;
    };
    const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all(["loader", "module"].map(imported));
    python = await loadPyodide({
      createPyodideModule,
      indexURL: new URL(".", location.href).href,
      lockFileContents: { info: about, packages: {} },
      env: { LINCLASS_DECKS: `${WORK}/app/decks`, PYTHONDONTWRITEBYTECODE: "1" },
    });
    postMessage({ started: "python" });
    await install("libraries");
    python.pyimport("numpy");
    postMessage({ started: "numpy" });
    await install("app");
    tab = python
      .pyimport("linclass_app.hosts.worker.start")
      .start((/** @type {string} */ answer) => postMessage({ answer }), isOvertaken);
    postMessage({ started: "app" });
  };

  /** @param {number | undefined} seconds */
  const workAfter = (seconds) => {
    clearTimeout(timer);
    if (seconds) timer = setTimeout(() => workAfter(0), 1000 * seconds);
    if (seconds !== 0 || isDue) return;
    isDue = true;
    soon.postMessage(null);
  };

  due.onmessage = () => {
    isDue = false;
    workAfter(tab.work());
  };

  /** @type {Promise<void> | undefined} */
  let dialogs;

  self.onmessage = async ({ data }) => {
    if (data.bundle) return expect(data.name).arrived(data.bundle);
    if (data.start) return start(data.start);
    flag = data.flag;
    if (data.request) tab.receive(data.request);
    else {
      if (data.needsDialogs) await (dialogs ??= install("dialogs"));
      postMessage({ reply: tab.run_call(data.call, data.given), to: data.id });
    }
    workAfter(0);
  };
  self.onerror = (message, ...details) => fail(details[3] ?? message);
  self.onunhandledrejection = ({ reason }) => fail(reason);
}
