// Runs Python away from the page, so that no fit can freeze it. python.js is the other end.
// The build makes one file of this and its imports, and sets `self.SITE` above them.

import { onDemand } from "./worker/on-demand.js";
import { Runtime } from "./worker/runtime.js";
import { beginStoring } from "./worker/store.js";
import { Unpacking } from "./worker/unpacking.js";

const bundles = new Unpacking();
const runtime = new Runtime(bundles, /** @type {any} */ (self).SITE.pyodide);
/** @type {any} linclass_app/hosts/worker/tab.py */
let tab;
let [flag, timer] = ["", 0];
// A task on this channel runs after the messages that are waiting, and sooner than any timer would.
const { port1: soon, port2: due } = new MessageChannel();
let isDue = false;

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

const start = async () => {
  const [download] = await Promise.all([onDemand(/** @type {any} */ (self).SITE.onDemand), runtime.start()]);
  const engine = runtime.python.pyimport("linclass_app.hosts.worker.start");
  engine.download_with(download);
  tab = engine.start((/** @type {string} */ answer) => postMessage({ answer }), isOvertaken);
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
  beginStoring();
};

/** @type {Promise<void> | undefined} */
let dialogs;

self.onmessage = async ({ data }) => {
  if (data.bundle) return bundles.receive(data.name, data.bundle);
  flag = data.flag;
  if (data.request) tab.receive(data.request);
  else {
    if (data.needsDialogs) await (dialogs ??= runtime.install("dialogs"));
    postMessage({ reply: tab.run_call(data.call, data.given), to: data.id });
  }
  workAfter(0);
};
self.onerror = (message, ...details) => fail(details[3] ?? message);
self.onunhandledrejection = ({ reason }) => fail(reason);
start();
