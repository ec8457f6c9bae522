// The frame of every dialog.

import { closeOnBackdrop } from "./dismissal.js";
import { button, make } from "../browser/dom.js";

/**
 * @param {import("../stage.js").Stage} stage
 * @param {string} title
 * @param {...Node} contents
 */
export function showDialog(stage, title, ...contents) {
  const dialog = make("dialog", { class: "lc-dialog", role: "dialog", "aria-label": title });
  const close = button({ label: "Close", icon: "close", iconOnly: true }, () => dialog.close());
  const head = make("header", {}, make("h2", { class: "lc-text lc-heading" }, title), close);
  dialog.append(make("div", {}, head, ...contents));
  dialog.onclose = () => dialog.remove();
  closeOnBackdrop(dialog);
  stage.element.append(dialog);
  dialog.showModal();
  return dialog;
}

/** @param {import("../stage.js").Stage} stage */
export function closeDialogs(stage) {
  for (const dialog of stage.element.querySelectorAll("dialog")) dialog.close();
}

/** @type {(stage: import("../stage.js").Stage, sentences: string[]) => void} */
export function showLinkRefusal(stage, sentences) {
  showDialog(stage, "The link was not opened", ...sentences.map((words) => make("p", { class: "lc-text" }, words)));
}

/** A line that is hidden while it has nothing to say. */
export function warningLine() {
  const element = make("p", { class: "lc-text lc-warning", role: "alert", hidden: "" });
  /** @param {string} words */
  const show = (words) => Object.assign(element, { textContent: words, hidden: !words });
  return { element, show };
}
