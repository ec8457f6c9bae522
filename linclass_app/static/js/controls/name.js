// A name, typed over in place.

import { make, setAttribute } from "../browser/dom.js";
import { TextBox, reasonBox } from "./text_box.js";
import { Field } from "./field.js";

export class Name extends Field {
  #reason = reasonBox();
  #hasTakenFocus = false;
  /** @type {TextBox} */
  #entry = new TextBox(this.#reason, () => this.send(this.#entry.input.value, undefined, this.#entry.sending()));
  element = make("div", { class: "lc-name-field" }, this.#entry.input, this.#reason);

  /** @param {import("../types.js").Spec} spec */
  update(spec) {
    this.describe(spec, this.#entry.input);
    setAttribute(this.#entry.input, "placeholder", spec.placeholder);
    this.#entry.input.type = spec.secret ? "password" : "text";
    this.#entry.show(spec.value);
    if (spec.takesFocus && !this.#hasTakenFocus) queueMicrotask(() => this.#entry.input.focus());
    this.#hasTakenFocus = true;
  }
}
