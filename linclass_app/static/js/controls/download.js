// A button that saves a table as a CSV file.

import { button, setDisabled } from "../browser/dom.js";
import { saveCsv } from "../browser/saving.js";
import { View } from "../view.js";
import { FORMATS } from "../worksheet/copying.js";

/** @import { Spec } from "../types.js" */

/** @param {any[]} part A column is a list, or one value for all the rows. */
function rowsOf(part) {
  const { length } = part.find(Array.isArray) ?? [];
  return Array.from({ length }, (_, row) => part.map((column) => (Array.isArray(column) ? column[row] : column) ?? ""));
}

export class Download extends View {
  #spec;

  /**
   * @param {import("../stage.js").Stage} stage
   * @param {Spec} spec
   */
  constructor(stage, spec) {
    super(stage);
    this.#spec = spec;
    this.element = button({ label: spec.name, help: spec.help, icon: "download" }, () => this.#save());
  }

  /** @param {Spec} spec */
  update(spec) {
    this.#spec = spec;
    setDisabled(this.element, !spec.parts);
  }

  #save() {
    const { head, parts, file } = this.#spec;
    saveCsv(`${FORMATS.CSV([head, ...parts.flatMap(rowsOf)]).join("\r\n")}\r\n`, file);
  }
}
