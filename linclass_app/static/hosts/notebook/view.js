// One view of a notebook's board: a stage whose transport is the widget's own channel to the kernel.

import { addEngineDialogs } from "../../js/dialogs/engine-dialog.js";
import { make } from "../../js/browser/dom.js";
import { locateWith } from "../../js/browser/resources.js";
import { createStage } from "../../js/stage.js";
import { callDialog, Channel } from "./channel.js";
import { joinEachSave, writeScene } from "./saving.js";

/** @import { Model } from "./loader.js" */
/** @import { Palette } from "../../js/theme.js" */
/** @import { SceneStorage } from "../../js/types.js" */

const RESTORED = "The board is as you left it. Undo goes back to what the cell gives.";
const UNSAVED = "This board cannot be saved with the notebook here. To keep it, copy its link() into a cell.";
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
 * @param {{styles: string, palette: Palette, dialogs: Record<string, string>}} setup
 * @param {(name: string) => Promise<Blob>} fetchFile
 * @param {AbortSignal} signal Ends the view.
 */
export function show(el, model, { styles, palette, dialogs }, fetchFile, signal) {
  fetchers.add(fetchFile);
  // JupyterLab leaves the keys alone inside an element that says so.
  const holder = make("div", { class: "lc-notebook", "data-lm-suppress-shortcuts": "true" });
  holder.addEventListener("keydown", (event) => keepKey(event, el));
  el.append(holder);
  dress(holder, styles);

  const { still, ...place } = model.get("_place");
  const theme = () => ({ ...surroundings(holder), projector: false, palette });
  const transport = new Channel(model);
  const unsaved = make("p", { class: "lc-unsaved", hidden: "" }, UNSAVED);
  /** @type {SceneStorage} The kernel reads the scene back, so nothing is loaded here. */
  const storage = {
    load: () => ({ document: null, pending: [] }),
    save(_name, _saved, { isOwn }) {
      if (isOwn || model.get("_is_edited")) unsaved.hidden = writeScene(model, session);
    },
    setAside() {},
  };
  const stage = createStage(holder, { transport, storage, theme: theme(), isGuest: true });
  const { session } = stage;
  transport.session = session;
  addEngineDialogs(stage, {
    titles: dialogs,
    call: (call) => callDialog(model, call),
    excuse: () => stage.contact.trouble,
  });
  holder.append(unsaved);
  joinEachSave(model, stage, signal);
  const saveWide = () => model.get("_is_edited") && (unsaved.hidden = writeScene(model, session));
  model.on("change:_wide_scene", saveWide);
  const hiding = make("style", {}, `.${still}, .jp-OutputArea-child:has(.${still}) { display: none !important }`);
  /** @type {unknown} */
  let reported = null;
  const report = () => {
    if (!hiding.isConnected) document.head.append(hiding);
    if (session.holding || !session.isSettled || reported === session.document) return;
    if (reported) model.set("_revision", model.get("_revision") + 1);
    else if (model.get("_is_restored")) session.announceNews(RESTORED);
    model.save_changes();
    reported = session.document;
  };
  session.on("picture", report, signal);
  stage.show(place);

  const themeCheck = setInterval(() => holder.isConnected && stage.setTheme(theme()), THEME_CHECK_MS);
  signal.addEventListener("abort", () => {
    clearInterval(themeCheck);
    model.off("change:_wide_scene", saveWide);
    fetchers.delete(fetchFile);
    for (const part of [hiding, holder]) part.remove();
    stage.dispose();
  });
}

/**
 * The notebook's own shortcuts do not act inside a board, so the one that saves is pressed again outside it.
 * @type {(event: KeyboardEvent, outside: HTMLElement) => void}
 */
function keepKey(event, outside) {
  event.stopPropagation();
  if (!(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== "s") return;
  const wasTaken = !outside.dispatchEvent(new KeyboardEvent("keydown", event));
  if (wasTaken) event.preventDefault();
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
