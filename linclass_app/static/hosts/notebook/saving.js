// What a saved notebook holds of a board: its scene, in the metadata of the cell that made it, and its picture.
// linclass_app/notebook/saved.py reads the scene back. Only JupyterLab and Jupyter Notebook let a widget write these.

import { make } from "../../js/browser/dom.js";
import { allPlots } from "../../js/export/figure.js";
import { PixelPainter } from "../../js/export/pixel-painter.js";
import { visiblePlots } from "../../js/export/plots.js";

/** @import { Figure } from "../../js/export/types.js" */
/** @import { Stage } from "../../js/stage.js" */
/** @import { Points, Spec } from "../../js/types.js" */
/** @import { Model } from "./loader.js" */

const METADATA = "linclass";
// Records for data that a cell no longer gives stay, in case it gives them again.
const MOST_RECORDS = 24;

/** @type {WeakMap<object, string>} By each view's session. */
const written = new WeakMap();

/** @type {(model: Model) => Spec[]} JupyterLab's models of the notebook's cells. */
const cellsOf = (model) => [...(model.widget_manager?.context?.model.cells ?? [])];

/**
 * Write the scene with the points as they are on screen, even if the kernel has yet to hear of them.
 * A scene of more than two columns is written as the kernel last had it.
 * @param {Model} model
 * @param {import("../../js/connection/session.js").Session} session
 * @returns {boolean} Whether the notebook can hold it.
 */
export function writeScene(model, session) {
  const { document, points, isEditing } = session;
  const { cell: id, label, given } = model.get("_saved");
  const cell = cellsOf(model).find((each) => each.id === id);
  if (!cell || !document) return false;
  const scene =
    document.version < 4
      ? JSON.stringify({ ...document, points: withoutGiven(isEditing ? points : document.points, given) })
      : model.get("_wide_scene");
  if (!scene) return session.isEditing;
  // A view whose kernel has gone is asked at every save, and must not write over what a newer one has written.
  if (written.get(session) === label.after + scene) return true;
  written.set(session, label.after + scene);
  /** @type {Spec[]} */
  const records = cell.getMetadata(METADATA)?.boards ?? [];
  const others = records.filter(({ board, after }) => board !== label.board || after !== label.after);
  cell.setMetadata(METADATA, { boards: [...others, { ...label, scene }].slice(-MOST_RECORDS) });
  return true;
}

/**
 * Clearing the outputs does not clear the metadata, so the data that the cell gave are left out.
 * @type {(points: Points, given: Points) => Spec}
 */
function withoutGiven(points, given) {
  const rows = new Map(given.id.map((id, row) => [id, row]));
  /** @param {"x" | "y" | "label"} column */
  const changed = (column) =>
    points[column].map((value, i) => (value === given[column][rows.get(points.id[i]) ?? -1] ? null : value));
  return { ...points, x: changed("x"), y: changed("y"), label: changed("label") };
}

/**
 * As the notebook starts to save, bring its scene and its picture up to date. Neither waits for the kernel.
 * @param {Model} model
 * @param {Stage} stage
 * @param {AbortSignal} signal
 */
export function joinEachSave(model, stage, signal) {
  const saveState = model.widget_manager?.context?.saveState;
  if (!saveState) return;
  const { session } = stage;
  const onScreen = () => (visiblePlots(stage).length ? allPlots(stage, "") : null);
  /** @type {Figure | null} For a save while the board is out of sight. */
  let lastSeen = null;
  const remember = () => void (lastSeen = session.holding ? null : onScreen());
  session.on("picture", () => requestAnimationFrame(remember), signal);

  /** @type {(context: unknown, state: string) => void} */
  const saving = (_, state) => {
    if (state !== "started") return;
    session.save();
    const figure = onScreen() ?? lastSeen;
    if (figure) writePicture(model, figure, session.points.id.length);
  };
  saveState.connect(saving);
  signal.addEventListener("abort", () => saveState.disconnect(saving));
}

/** @type {(model: Model, figure: Figure, count: number) => void} In place of the one that Python painted. */
function writePicture(model, figure, count) {
  const canvas = make("canvas");
  figure.frames[0](new PixelPainter(figure, canvas, figure.width));
  const [src, { still }] = [canvas.toDataURL(), model.get("_place")];
  const words = `A board with ${count.toLocaleString("en")} points.`;
  const html = make("img", { class: still, alt: words, src }).outerHTML;
  const data = { "text/html": html, "image/png": src.split(",")[1], "text/plain": words };
  for (const { outputs } of cellsOf(model)) {
    for (let index = 0; index < (outputs?.length ?? 0); index++) {
      const isOurs = String(outputs.get(index).data["text/html"]).includes(still);
      if (isOurs) outputs.set(index, { output_type: "display_data", data, metadata: {} });
    }
  }
}
