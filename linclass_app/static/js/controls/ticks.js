// Options that are ticked one by one.

import { listing } from "../blocks/text.js";
import { make } from "../browser/dom.js";
import { reasonBox } from "./text_box.js";
import { Field } from "./field.js";

/** @import { Spec } from "../types.js" */

export class Ticks extends Field {
  #boxes = make("div", { role: "group" });
  #reason = reasonBox();
  element = make("div", { class: "lc-ticks" }, this.caption, this.#boxes, this.#reason);
  #show = listing(this.#boxes, () => {
    const [input, words] = [make("input", { type: "checkbox" }), make("span")];
    input.onchange = () => this.#send();
    /** @param {[string, string]} option */
    const show = ([value, label]) => {
      Object.assign(input, { value, checked: this.spec.value.includes(value) });
      if (words.textContent !== label) words.textContent = label;
    };
    return { element: make("label", { class: "lc-switch" }, input, words), show };
  });

  /** @param {Spec} spec */
  update(spec) {
    this.describe(spec, this.#boxes);
    if (!this.isPending) this.#show(spec.options);
  }

  #send() {
    const ticked = [...this.#boxes.querySelectorAll("input")].filter(({ checked }) => checked);
    const values = ticked.map(({ value }) => value);
    this.send(values, undefined, (refusal) => {
      this.#reason.textContent = refusal;
      if (refusal) this.update(this.spec);
    });
  }
}
