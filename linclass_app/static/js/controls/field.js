// What the labelled controls share.

import { make, setAttribute } from "../browser/dom.js";
import { helpMark } from "../overlays/help.js";
import { showing } from "../text/markup.js";
import { View } from "../view.js";

/** @import { Outcome, Spec } from "../types.js" */

export class Field extends View {
  #label = make("span");
  #showLabel = showing(this.stage, this.#label);
  #help = helpMark();
  caption = make("span", { class: "lc-field-label" }, this.#label, this.#help.element);
  /** @type {Spec} */
  spec = {};

  /**
   * @param {Spec} spec
   * @param {HTMLElement} input
   */
  describe(spec, input) {
    this.spec = spec;
    this.#showLabel(spec.label);
    this.#help.show(spec.help);
    setAttribute(input, "aria-label", this.name);
    setAttribute(input, "title", spec.help || null);
  }

  /** The label without its markup. */
  get name() {
    return this.spec.label.replace(/[$*\\{}_]/g, "");
  }

  /** Whether the spec's value is older than what the visitor has chosen. */
  get isPending() {
    return this.stage.session.isPending(this.spec.name);
  }

  /**
   * @param {unknown} value
   * @param {number} [gesture]
   * @param {Outcome} [outcome]
   */
  send(value, gesture, outcome) {
    this.stage.session.edit({ kind: "act", name: this.spec.name, value, gesture }, outcome);
  }
}
