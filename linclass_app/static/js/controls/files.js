// A button that sends files to the engine. Files that are dropped anywhere on the stage go the same way.

import { button, make } from "../browser/dom.js";
import { newId } from "../keeping/scene_store.js";
import { View } from "../view.js";

/** @import { Stage } from "../stage.js" */
/** @import { Spec } from "../types.js" */

// What one message can carry in base64, as in linclass_app/course/decks/reader.py. A larger file goes in pieces.
const MESSAGE_BYTES = 1_400_000;
// Sent together.
const BATCH_BYTES = 300_000;
const BATCH_FILES = 100;

/** @type {Map<string, Spec>} Batches of files by their ids, for an engine that loses them. They outlive the view. */
const batches = new Map();

/** @type {(file: Blob) => Promise<string>} */
export function inBase64(file) {
  return new Promise((resolve) => {
    const reader = new FileReader();
    // A folder cannot be read, and arrives as an empty file.
    reader.onloadend = () => resolve(String(reader.result ?? "").replace(/^[^,]*,?/, ""));
    reader.readAsDataURL(file);
  });
}

/**
 * @param {(name: string, files: unknown, piece?: number[]) => Promise<string>} send Resolves to a refusal, or to nothing.
 * @param {Spec} wanted The edit's `name`, and the `largest` size. A larger file is sent by its name alone.
 * @param {File[]} files
 * @returns {Promise<string>} The refusal that stopped it, if any.
 */
export async function sendFiles(send, { name, largest }, files) {
  const needsPieces = (/** @type {File} */ { size }) => size > MESSAGE_BYTES && size <= largest;
  const waiting = files.filter((file) => !needsPieces(file));
  while (waiting.length) {
    const batch = [];
    for (let size = 0; size < BATCH_BYTES && batch.length < BATCH_FILES && waiting.length;) {
      if (batch.length && size + waiting[0].size > MESSAGE_BYTES) break;
      const [file] = waiting.splice(0, 1);
      batch.push([file.name, file.size > largest ? null : await inBase64(file)]);
      size += Math.min(file.size, largest);
    }
    const refusal = await send(name, batch);
    if (refusal) return refusal;
  }
  for (const file of files.filter(needsPieces)) {
    for (let start = 0; start < file.size; start += MESSAGE_BYTES) {
      const data = await inBase64(file.slice(start, start + MESSAGE_BYTES));
      const refusal = await send(name, [[file.name, data]], [start, file.size]);
      if (refusal) return refusal;
    }
  }
  return "";
}

/**
 * @param {Spec} looks Its `label` and `help`, and whether it takes `many`.
 * @param {(files: File[]) => void} take
 */
export function fileButton({ label, help, many }, take) {
  const input = make("input", { type: "file", hidden: "", ...(many && { multiple: "" }) });
  input.onchange = () => {
    take([...(input.files ?? [])]);
    input.value = "";
  };
  return make(
    "span",
    { class: "lc-files" },
    button({ label, help, icon: "upload" }, () => input.click()),
    input,
  );
}

export class Files extends View {
  #life = new AbortController();
  #place;

  /**
   * @param {Stage} stage
   * @param {Spec} spec With no label, it takes only drops.
   */
  constructor(stage, spec) {
    super(stage);
    const { session } = stage;
    this.#place = { page: session.page, scene: session.scene };
    /** @type {(name: string, files: unknown, piece?: number[]) => Promise<string>} */
    const send = (name, files, piece) => {
      if (!spec.again) return session.act(this.#place, name, files);
      const batch = newId();
      batches.set(batch, { files, piece });
      return session.act(this.#place, name, { batch, files, piece });
    };
    /** @param {File[]} files */
    const take = async (files) => {
      session.notify(await sendFiles(send, spec, spec.many ? files : files.slice(0, 1)));
    };
    this.element = fileButton(spec, take);
    this.element.hidden = !spec.label;
    for (const type of /** @type {const} */ (["dragover", "drop"])) {
      /** @param {DragEvent} event */
      const listener = (event) => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        if (type === "drop") take([...event.dataTransfer.files]);
      };
      stage.element.addEventListener(type, listener, { signal: this.#life.signal });
    }
  }

  /** @param {Spec} spec It names the batches that the engine has lost, and the edit that sends one `again`. */
  async update({ again, awaited = [] }) {
    const { session } = this.stage;
    const [batch] = awaited;
    if (!batch || session.isPending(again)) return;
    const refusal = await session.act(this.#place, again, { batch, files: null, ...batches.get(batch) });
    // It must not be offered for ever.
    if (refusal) batches.delete(batch);
    session.notify(refusal);
  }

  dispose() {
    this.#life.abort();
  }
}
