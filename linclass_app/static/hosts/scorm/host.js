// The stage in a SCORM package: one deck, on one page. A site's loader starts it, and a site's worker runs its Python.

import { addPageStart } from "../../js/access/page_start.js";
import { supplyClipboard } from "../../js/browser/clipboard.js";
import { make } from "../../js/browser/dom.js";
import { loadKatex, loadStyles, locateWith } from "../../js/browser/resources.js";
import { attempt } from "../../js/keeping/store.js";
import { createStage } from "../../js/stage.js";
import { FONT } from "../site/appearance.js";
import { Bundles } from "../site/bundles.js";
import { Python } from "../site/python.js";
import { Starting } from "../site/starting.js";
import { findApi, Platform } from "./platform.js";
import { Status } from "./status.js";
import { PlatformStorage, SUBMITTED } from "./storage.js";

/** @import { Spec, Transport } from "../../js/types.js" */
/** @import { Site } from "../site/host.js" */

// As linclass_app/course/scorm/player.py has it.
const PLACE = { page: "scorm", scene: "/scorm" };
const NO_PLATFORM =
  "No learning platform is connected, so your answers could not be saved. Open this from your course's page. " +
  "If you did that, tell your teacher.";

/** @type {(site: Site, route: string, deck: Spec) => Promise<void>} */
export async function start(site, route, deck) {
  const status = new Status();
  document.body.append(status.element);
  document.documentElement.style.setProperty("--lc-font", FONT);
  const isForMarks = deck.purpose === "marks";
  const platform = connect(status, isForMarks);
  if (!platform) return site.early.worker.terminate();

  const python = startPython(site);
  const storage = new PlatformStorage(platform, () => python.run("report_to_platform"), status, isForMarks);
  await Promise.all([new Promise((resolve) => python.on("ready", resolve)), loadStyles("css/decks")]);
  const { sheets, refusal } = await python.run("open_package", deck, platform.launch);
  if (refusal) return status.warn(`${refusal} Nothing has been changed. Please tell your teacher.`);

  const holder = make("main", { class: "lc-holder" });
  document.body.append(holder);
  const theme = { dark: false, paper: "#ffffff", font: FONT, projector: false, palette: site.palette };
  const stage = createStage(holder, { transport: transportTo(python), storage, theme });
  supplyClipboard();
  addPageStart(stage);
  window.addEventListener("beforeunload", (event) => {
    stage.session.save();
    if (storage.isBehind || (stage.session.hasPending(PLACE.scene) && !platform.isReadOnly)) event.preventDefault();
  });
  if (platform.isReadOnly) tellWhyNothingIsSaved(status, platform, isForMarks);
  await storage.begin(sheets);
  await stage.show(PLACE);
}

/** @type {(status: Status, isForMarks: boolean) => Platform | void} */
function connect(status, isForMarks) {
  const api = findApi();
  if (!api) return status.warn(NO_PLATFORM);
  try {
    const platform = new Platform(api, isForMarks);
    window.addEventListener("pagehide", () => attempt(() => platform.finish()));
    // A page that comes back from the browser's cache has ended its visit, and may be another student's.
    window.addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
    return platform;
  } catch (error) {
    const cause = /** @type {Error} */ (error).message;
    status.warn(`The learning platform could not be started. ${cause} Open this again from your course's page.`);
  }
}

/** @param {Site} site */
function startPython(site) {
  const bundles = new Bundles(site);
  const python = new Python(site, bundles);
  locateWith((name) => bundles.locate(name));
  document.body.append(new Starting(python, "The answers that the platform has saved are safe.").element);
  python.start(site.early);
  loadKatex();
  return python;
}

/** @type {(python: Python) => Transport} It must be ready. */
function transportTo(python) {
  return {
    silence: "Python is still working…",
    keepsEdits: true,
    connect(handlers) {
      python.on("answer", (answer) => handlers.received(answer));
      python.on("lost", () => handlers.closed(true, "Python is starting again…"));
      python.on("failure", () => handlers.closed(true, "Python is not running."));
      python.on("ready", () => handlers.opened());
      queueMicrotask(() => handlers.opened());
    },
    send: (request) => python.send(request),
    close() {},
  };
}

/** @type {(status: Status, platform: Platform, isForMarks: boolean) => void} */
function tellWhyNothingIsSaved(status, { launch }, isForMarks) {
  if (isForMarks && launch.isCompleted) return status.tell(SUBMITTED);
  const opening = launch.mode === "review" ? "for review" : "as a preview";
  status.warn(`The platform has opened this ${opening}. Nothing that you do now is saved or scored.`);
}
