// How far long work has come.

import { make } from "../browser/dom.js";
import { View } from "../view.js";

export class Progress extends View {
  element = make("progress", { class: "lc-progress" });

  /** @param {import("../types.js").Spec} spec */
  update({ label, done, total }) {
    Object.assign(this.element, { ariaLabel: label, max: total, value: done });
  }
}
