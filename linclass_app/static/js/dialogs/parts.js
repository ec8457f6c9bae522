// The blocks that only dialogs have. See linclass_app/dialogs/parts.py.

import { bytes } from "../browser/base64.js";
import { Table } from "../blocks/table.js";
import { fileButton } from "../controls/files.js";
import { warningLine } from "../overlays/dialog.js";
import { button, make, whenChanged } from "../browser/dom.js";
import { save } from "../browser/saving.js";

/** @import { Stage } from "../stage.js" */
/** @import { BlockView, Spec } from "../types.js" */
/** @import { ChosenFiles } from "./chosen-files.js" */

const COPIED_MS = 2000;

/**
 * @param {Stage} stage The one that the dialog is over.
 * @param {ChosenFiles} files
 * @returns {import("../blocks/group.js").Views}
 */
export function partsOn(stage, files) {
  return {
    code,
    file_or_paste: (within, spec) => fileOrPaste(within, spec, files),
    first_rows: firstRows,
    pictures: (_, spec) => pictures(stage, spec),
    qr,
    refusal,
    saver,
  };
}

/** @returns {BlockView} */
function refusal() {
  const { element, show } = warningLine();
  return { element, update: ({ text }) => show(text) };
}

/** @returns {BlockView} */
function qr() {
  const element = make("img", { class: "lc-qr", alt: "QR code of the link" });
  return { element, update: ({ picture }) => (element.src = picture) };
}

/** @type {(stage: Stage) => BlockView} */
function firstRows(stage) {
  const table = new Table(stage);
  const region = { class: "lc-first-rows", role: "region", "aria-label": "The first rows", tabindex: 0 };
  return { element: make("div", region, table.element), update: (spec) => table.update(spec.table) };
}

/** @type {(stage: Stage, spec: Spec) => BlockView} */
function code(_, { name, style, copies }) {
  const text = make("code");
  const copier = button({ label: `Copy the ${name}`, icon: "content_copy", iconOnly: true }, async () => {
    getSelection()?.selectAllChildren(text);
    try {
      await navigator.clipboard.writeText(text.textContent ?? "");
      said.textContent = "Copied";
    } catch {
      said.textContent = "Press Ctrl+C";
    }
    setTimeout(() => (said.textContent = ""), COPIED_MS);
  });
  const said = make("span", { role: "status" });
  const numbers = make("pre", { class: "lc-line-numbers", "aria-hidden": "true" });
  const box = make("pre", { tabindex: 0, role: "region", "aria-label": `The ${name}` }, text);
  const element = make("div", { class: "lc-code", "data-style": style }, numbers, box, said, copies ? copier : "");
  /** @param {[string, string]} run */
  const coloured = ([words, kind]) => (kind ? make("span", { class: `lc-code-${kind}` }, words) : words);
  /** @param {Spec} spec */
  const show = ({ runs }) => {
    text.replaceChildren(...runs.map(coloured));
    if (style === "numbered")
      numbers.textContent = Array.from(text.textContent.split("\n"), (_, i) => i + 1).join("\n");
  };
  return { element, update: whenChanged(show) };
}

/** @type {(stage: Stage, spec: Spec) => BlockView} A large file comes only once it has been asked for. */
function saver({ session }, { name, help }) {
  /** @type {Spec} */
  let now;
  let isWanted = false;
  const saveIfReady = () => {
    if (!isWanted || now.data === null) return;
    isWanted = false;
    save(new Blob([bytes(now.data)], { type: now.mime }), now.file);
  };
  const pressed = () => {
    isWanted = true;
    if (now.data === null) session.edit({ kind: "act", name: "save", value: now.file });
    saveIfReady();
  };
  /** @param {Spec} spec */
  const update = (spec) => {
    now = spec;
    saveIfReady();
  };
  return { element: button({ label: name, help, icon: "download" }, pressed), update };
}

/** @type {(stage: Stage, spec: Spec) => BlockView} */
function pictures(stage, { subject }) {
  const element = make("div");
  const update = async () => {
    const { addExportButtons } = await import("../export/buttons.js");
    addExportButtons(stage, element, subject);
  };
  return { element, update };
}

/** @type {(stage: Stage, spec: Spec, files: ChosenFiles) => BlockView} A file may be dropped anywhere on the dialog. */
function fileOrPaste({ session }, { name, what, help, example }, files) {
  /** @param {Blob | undefined} file */
  const take = (file) => file && session.edit({ kind: "act", name, value: files.add(file) });
  const chooser = fileButton({ label: "Choose a file", help }, ([file]) => take(file));
  const box = make("textarea", { rows: 4, placeholder: example, spellcheck: "false" });
  box.value = files.typed.get(name) ?? "";
  box.oninput = () => files.typed.set(name, box.value);
  const element = make(
    "div",
    { class: "lc-paste" },
    make("div", { class: "lc-row lc-inline" }, chooser, make("span", { class: "lc-text lc-hint" }, help)),
    make("label", {}, `Or paste a ${what}. You can paste cells from a spreadsheet.`, box),
    button({ label: `Read the pasted ${what}` }, () => take(new Blob([box.value]))),
  );
  /** @param {DragEvent} event */
  const dropped = ({ dataTransfer }) => element.offsetParent && take(dataTransfer?.files[0]);
  const life = new AbortController();
  return {
    element,
    update: () => element.closest("dialog")?.addEventListener("drop", dropped, { signal: life.signal }),
    dispose: () => life.abort(),
  };
}
