// The My scenes dialog.

import { pointsOf } from "../connection/table.js";
import { showDialog, warningLine } from "../overlays/dialog.js";
import { button, make } from "../browser/dom.js";
import { classStylesOf } from "../theme.js";
import { FULL, isUntouched, MAX_NAME_LENGTH, nameOf, newId } from "./scene_store.js";
import { attempt } from "./store.js";

/** @import { Stage } from "../stage.js" */
/** @import { SceneDocument } from "../types.js" */
/** @import { StoredScene, SceneStore } from "./scene_store.js" */

const KEPT =
  "They are kept in this browser alone, which may clear them: Safari does after a week without a visit. " +
  "To be sure of one, save it as a file from Share.";
const FORBIDDEN = "This browser lets the page store nothing. To keep a scene, save it as a file from Share.";
const NO_ROOM = "This browser's storage is full. Delete a scene to make room.";
const TABLE_LOST = "Its table is no longer stored in this browser.";
const THUMBNAIL_PIXELS = 120;

export class SceneList {
  #rows = make("ul");
  #warning = warningLine();
  /** @type {HTMLDialogElement | undefined} */
  #dialog;
  #stage;
  #sceneStore;

  /**
   * @param {Stage} stage
   * @param {SceneStore} sceneStore
   */
  constructor(stage, sceneStore) {
    this.#stage = stage;
    this.#sceneStore = sceneStore;
  }

  show() {
    const about = make("p", { class: "lc-text lc-hint" }, this.#sceneStore.isForbidden ? FORBIDDEN : KEPT);
    this.#refresh();
    this.#dialog = showDialog(this.#stage, "My scenes", about, this.#warning.element, this.#rows);
    // Until then, a deleted scene can be brought back.
    this.#dialog.addEventListener("close", () => this.#stage.session.tables.tidyStorage());
  }

  #refresh() {
    this.#stage.session.save();
    this.#rows.replaceChildren(...this.#sceneStore.entries().map((entry) => this.#row(entry)));
    this.#warning.show(this.#sceneStore.isFull ? FULL : "");
  }

  /** @param {StoredScene} entry */
  #row(entry) {
    const isCurrent = this.#sceneStore.isOnBoard(entry);
    const row = make("li", { "aria-label": nameOf(entry), "aria-current": String(isCurrent) });
    /** @type {(act: (fresh: StoredScene) => void) => () => void} Another tab may have changed it since it was listed. */
    const on = (act) => () => act(this.#sceneStore.read(entry.key) ?? entry);
    const words = make("span", {}, make("strong", {}, nameOf(entry)), make("small", {}, details(entry, isCurrent)));
    const open = make("button", { type: "button", class: "lc-open-scene", "aria-label": `Open ${nameOf(entry)}` });
    const sayItIsLost = () => words.append(make("small", {}, TABLE_LOST));
    open.append(thumbnail(this.#stage, entry.document, sayItIsLost), words);
    open.onclick = on((fresh) => this.#sceneStore.isOnBoard(fresh) || this.#open(fresh));
    open.addEventListener("click", () => this.#dialog?.close());
    /** @type {(label: string, icon: string, act: (row: HTMLElement, fresh: StoredScene) => void) => HTMLElement} */
    const action = (label, icon, act) =>
      button(
        { label, icon, iconOnly: true },
        on((fresh) => act.call(this, row, fresh)),
      );
    row.append(
      open,
      action("Rename", "edit", this.#rename),
      action("Copy", "content_copy", this.#copy),
      action("Delete", "delete", this.#delete),
    );
    return row;
  }

  /** @param {StoredScene} entry */
  #open(entry) {
    this.#stage.reframe();
    this.#stage.session.openEntry(entry);
    if (entry.lesson) this.#stage.navigate?.(entry.lesson);
  }

  /**
   * @param {HTMLElement} row
   * @param {StoredScene} entry
   */
  #rename(row, entry) {
    const field = make("input", { type: "text", "aria-label": "Name", maxlength: MAX_NAME_LENGTH });
    /** @param {string} name */
    const finish = (name, refocus = true) => {
      field.onblur = null;
      const renamed = { ...(this.#sceneStore.read(entry.key) ?? entry), name };
      const kept = this.#written(this.#sceneStore.write(renamed));
      this.#replace(row, kept ? renamed : entry, refocus);
    };
    field.value = nameOf(entry);
    field.onblur = () => finish(field.value.trim(), false);
    field.onkeydown = (event) => {
      if (event.isComposing || !["Enter", "Escape"].includes(event.key)) return;
      event.preventDefault();
      finish(event.key === "Enter" ? field.value.trim() : entry.name);
    };
    row.replaceChildren(thumbnail(this.#stage, entry.document), field);
    field.focus();
    field.select();
  }

  /**
   * @param {HTMLElement} _
   * @param {StoredScene} entry
   */
  #copy(_, entry) {
    if (!this.#written(this.#sceneStore.copy(entry))) return;
    this.#refresh();
    this.#rows.querySelector("button")?.focus();
  }

  /**
   * The row stays until the dialog closes, so that one slip destroys nothing.
   * @param {HTMLElement} row
   * @param {StoredScene} entry
   */
  #delete(row, entry) {
    this.#sceneStore.remove(entry.key);
    this.#stage.session.save();
    this.#warning.show(this.#sceneStore.isFull ? FULL : "");
    const back = button({ label: "Bring it back", icon: "undo" }, () => {
      // An edit may have put a newer scene in its place meanwhile.
      const restored = this.#sceneStore.read(entry.key) ? { ...entry, key: newId() } : entry;
      if (this.#written(this.#sceneStore.write(restored))) this.#replace(row, restored);
    });
    row.replaceChildren(make("span", { class: "lc-deleted" }, `Deleted “${nameOf(entry)}”.`), back);
    back.focus();
  }

  /**
   * @param {HTMLElement} row
   * @param {StoredScene} entry
   */
  #replace(row, entry, refocus = true) {
    const fresh = this.#row(entry);
    row.replaceWith(fresh);
    if (refocus) fresh.querySelector("button")?.focus();
  }

  /** @param {boolean} hadRoom */
  #written(hadRoom) {
    if (!hadRoom) this.#warning.show(NO_ROOM);
    return hadRoom;
  }
}

/**
 * @param {StoredScene} entry
 * @param {boolean} isCurrent
 */
function details(entry, isCurrent) {
  const count = entry.document?.points?.id?.length ?? 0;
  const parts = [
    `${count.toLocaleString("en")} point${count === 1 ? "" : "s"}${entry.pending.length ? ", and later edits" : ""}`,
    new Date(entry.time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" }),
    isUntouched(entry) && "not edited",
    isCurrent && "on the board",
  ];
  return parts.filter(Boolean).join(" · ");
}

/**
 * @param {Stage} stage
 * @param {SceneDocument} document Unchecked. A damaged one gives a blank picture.
 * @param {() => void} [onLostTable]
 */
function thumbnail({ theme, session }, document, onLostTable) {
  const canvas = make("canvas", { width: THUMBNAIL_PIXELS, height: THUMBNAIL_PIXELS, "aria-hidden": "true" });
  const hash = document?.points?.table;
  if (!hash) drawPoints(canvas, theme, document);
  else
    session.tables.find(String(hash)).then((table) => (table ? drawPoints(canvas, theme, document) : onLostTable?.()));
  return canvas;
}

/** @type {(canvas: HTMLCanvasElement, theme: Stage["theme"], document: SceneDocument) => void} */
function drawPoints(canvas, theme, document) {
  const pen = canvas.getContext("2d");
  attempt(() => {
    const { x, y, label } = pointsOf(document);
    const [across, up] = [x, y].map((values) => {
      const [low, high] = [Math.min(...values), Math.max(...values)];
      return values.map(
        (value) => THUMBNAIL_PIXELS * (0.08 + 0.84 * (high > low ? (value - low) / (high - low) : 0.5)),
      );
    });
    const classStyles = classStylesOf(document.class_looks, document.class_colours);
    for (const [i, colour] of label.entries()) {
      if (!pen) return;
      pen.fillStyle = theme.colour(colour, classStyles);
      pen.beginPath();
      pen.arc(across[i], THUMBNAIL_PIXELS - up[i], x.length > 500 ? 2 : 4, 0, 2 * Math.PI);
      pen.fill();
    }
  });
}
