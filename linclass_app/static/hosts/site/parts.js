// The blocks that only the site's dialogs have.

import { bytes } from "../../js/browser/base64.js";
import { warningLine } from "../../js/overlays/dialog.js";
import { button, make, whenChanged } from "../../js/browser/dom.js";
import { addExportButtons } from "../../js/export/buttons.js";
import { save } from "../../js/browser/saving.js";

/** @import { Stage } from "../../js/stage.js" */
/** @import { BlockView, Spec } from "../../js/types.js" */

const COPIED_MS = 2000;

/** @type {(stage: Stage) => import("../../js/blocks/group.js").Views} `stage` is the one that the dialog is over. */
export const partsOn = (stage) => ({ code, paste, qr, refusal, saver, pictures: (_, spec) => pictures(stage, spec) });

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

/** @type {(stage: Stage, spec: Spec) => BlockView} */
function code(_, { name, isOneLine, copies = true }) {
  const text = make("code");
  const copier = button({ label: `Copy the ${name}`, icon: "content_copy", iconOnly: true }, async () => {
    getSelection()?.selectAllChildren(text);
    const copying = navigator.clipboard.writeText(text.textContent ?? "");
    said.textContent = await copying.then(
      () => "Copied",
      () => "Press Ctrl+C",
    );
    setTimeout(() => (said.textContent = ""), COPIED_MS);
  });
  const said = make("span", { role: "status" });
  const box = make("pre", { tabindex: 0, role: "region", "aria-label": `The ${name}` }, text);
  const element = make("div", { class: `lc-code${isOneLine ? " lc-one-line" : ""}` }, box, said, copies ? copier : "");
  return { element, update: whenChanged((spec) => (text.textContent = spec.text)) };
}

/** @type {(stage: Stage, spec: Spec) => BlockView} */
function saver(_, { name, help }) {
  /** @type {Spec} */
  let now;
  const saving = () => save(new Blob([bytes(now.data)], { type: now.mime }), now.file);
  return { element: button({ label: name, help, icon: "download" }, saving), update: (spec) => (now = spec) };
}

/** @type {(stage: Stage, spec: Spec) => BlockView} */
function pictures(stage, { subject }) {
  const element = make("div");
  return { element, update: () => addExportButtons(stage, element, subject) };
}

/** @type {(stage: Stage, spec: Spec) => BlockView} */
function paste({ session }, { name, what, example, value }) {
  const box = make("textarea", { rows: 4, placeholder: example, spellcheck: "false" }, value);
  const reading = () => session.edit({ kind: "act", name, value: box.value });
  const label = make("label", {}, `Or paste a ${what}. Cells from a spreadsheet will do.`, box);
  return {
    element: make("div", { class: "lc-paste" }, label, button({ label: `Read the pasted ${what}` }, reading)),
    update() {},
  };
}
