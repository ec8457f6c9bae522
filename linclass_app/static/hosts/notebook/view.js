// One view of a notebook's board: a stage whose transport is the widget's own channel to the kernel.

import { make } from "../../js/dom.js";
import { locateWith } from "../../js/resources.js";
import { createStage } from "../../js/stage.js";

/** @import { Model } from "./loader.js" */
/** @import { Palette } from "../../js/theme.js" */
/** @import { Spec, Transport } from "../../js/types.js" */

const NO_STORAGE = { load: () => ({ document: null, pending: [] }), save() {}, setAside() {} };
const SILENCE = "Waiting for the kernel. A restart loses the board; then run its cell again.";
const THEME_CHECK_MS = 1000;

/** @type {Set<(name: string) => Promise<Blob>>} One for each view that is on the page. */
const fetchers = new Set();
/** @type {Map<string, Promise<string>>} */
const addresses = new Map();

/** @param {string} name */
function locate(name) {
  const fetched = () => Promise.any([...fetchers].slice(-2).map((fetchFile) => fetchFile(name)));
  const address = addresses.get(name) ?? fetched().then(URL.createObjectURL);
  addresses.set(name, address);
  return address;
}
locateWith(locate);

/**
 * @param {HTMLElement} el
 * @param {Model} model
 * @param {{styles: string, palette: Palette}} looks
 * @param {(name: string) => Promise<Blob>} fetchFile
 * @param {AbortSignal} signal Ends the view.
 */
export function show(el, model, { styles, palette }, fetchFile, signal) {
  fetchers.add(fetchFile);
  // JupyterLab leaves the keys alone inside an element that says so.
  const holder = make("div", { class: "lc-notebook", "data-lm-suppress-shortcuts": "true" });
  holder.addEventListener("keydown", (event) => event.stopPropagation());
  el.append(holder);
  dress(holder, styles);

  const view = Math.random().toString(36).slice(2);
  const { still, ...place } = model.get("_place");
  const theme = () => ({ ...surroundings(holder), projector: false, palette });
  const transport = transportOf(model, view, signal);
  const stage = createStage(holder, { transport, storage: NO_STORAGE, theme: theme(), isGuest: true });
  const { session } = stage;
  listen(model, signal, (message) => {
    if (message.view === view && !message.answer) session.refresh(true);
  });
  const hiding = make("style", {}, `.${still}, .jp-OutputArea-child:has(.${still}) { display: none !important }`);
  /** @type {unknown} */
  let reported = null;
  const report = () => {
    if (!hiding.isConnected) document.head.append(hiding);
    if (session.holding || !session.isSettled || reported === session.document) return;
    if (reported) model.set("_revision", model.get("_revision") + 1);
    model.save_changes();
    reported = session.document;
  };
  session.on("picture", report, signal);
  stage.show(place);

  const themeCheck = setInterval(() => holder.isConnected && stage.setTheme(theme()), THEME_CHECK_MS);
  signal.addEventListener("abort", () => {
    clearInterval(themeCheck);
    fetchers.delete(fetchFile);
    for (const part of [hiding, holder]) part.remove();
    stage.dispose();
  });
}

/** @type {(model: Model, signal: AbortSignal, hear: (message: Spec) => void) => void} */
function listen(model, signal, hear) {
  model.on("msg:custom", hear);
  signal.addEventListener("abort", () => model.off("msg:custom", hear));
}

/** @type {(model: Model, view: string, signal: AbortSignal) => Transport} */
function transportOf(model, view, signal) {
  return {
    silence: SILENCE,
    connect(handlers) {
      listen(model, signal, (message) => {
        if (message.view === view && message.answer) handlers.received(JSON.parse(message.answer));
      });
      queueMicrotask(handlers.opened);
    },
    send: (request) => model.send({ view, request: JSON.parse(JSON.stringify(request)) }),
    close: () => model.send({ view }),
  };
}

/** @type {(holder: HTMLElement, styles: string) => void} The page's styles do not reach into a shadow root. */
function dress(holder, styles) {
  if (!document.getElementById("lc-essentials")) document.head.append(make("style", { id: "lc-essentials" }, styles));
  if (!(holder.getRootNode() instanceof ShadowRoot)) return;
  holder.append(make("style", {}, styles));
  locate("vendor/katex.css").then((href) => holder.append(make("link", { rel: "stylesheet", href })));
}

/** @param {HTMLElement} holder No two notebooks name their theme alike, so it is read off the page. */
function surroundings(holder) {
  const { color, fontFamily: font } = getComputedStyle(holder);
  const [first = 0, second = 0] = (color.match(/[\d.]+/g) ?? []).map(Number);
  const dark = color.startsWith("rgb") ? second > 150 : first > (first > 1 ? 60 : 0.6);
  return { dark, paper: dark ? "#12151c" : "#ffffff", font };
}
