// Controls that pick one of a few values.

import { listing } from "../blocks/text.js";
import { make, setAttribute } from "../browser/dom.js";
import { showing } from "../text/markup.js";
import { Field } from "./field.js";

/** @import { Spec } from "../types.js" */

export class Switch extends Field {
  #input = make("input", { type: "checkbox" });
  element = make("label", { class: "lc-switch" }, this.#input, this.caption);

  /** @param {Spec} spec */
  update(spec) {
    this.describe(spec, this.#input);
    if (!this.isPending) this.#input.checked = spec.value;
    this.#input.onchange = () => this.send(this.#input.checked);
  }
}

export class Choice extends Field {
  #buttons = make("div", { class: "lc-choice", role: "group" });
  element = make("div", { class: "lc-choice-field" }, this.caption, this.#buttons);
  /** @type {unknown} It shows at once, as in a switch or a menu, however long the engine takes. */
  #chosen;
  #show = listing(this.#buttons, () => {
    const element = make("button", { type: "button", class: "lc-button" });
    const showLabel = showing(this.stage, element);
    /** @param {[unknown, string]} option */
    const show = ([value, label]) => {
      showLabel(label);
      setAttribute(element, "aria-pressed", value === this.#chosen);
      element.onclick = () => {
        this.#chosen = value;
        this.send(value);
        this.#show(this.spec.options);
      };
    };
    return { element, show };
  });

  /** @param {Spec} spec */
  update(spec) {
    this.describe(spec, this.#buttons);
    if (!this.isPending || this.#chosen === undefined) this.#chosen = spec.value;
    this.#show(spec.options);
  }
}

export class Menu extends Field {
  #select = make("select");
  element = make("div", { class: "lc-menu-field" }, this.caption, this.#select);
  #otherNames = make("optgroup", { label: "By another name" });
  #show = listing(this.#select, () => this.#option());
  #showOtherNames = listing(this.#otherNames, () => this.#option());

  #option() {
    const element = make("option");
    return { element, show: showing(this.stage, element) };
  }

  /** @param {Spec} spec */
  update(spec) {
    /** @type {[unknown, string][]} */
    const otherNames = spec.otherNames ?? [];
    /** @type {[unknown, string][]} */
    const options = [...spec.options, ...otherNames];
    this.describe(spec, this.#select);
    setAttribute(this.caption, "hidden", spec.labelled ? null : "");
    this.#show(options.slice(0, spec.options.length).map(([, label]) => label));
    this.#showOtherNames(otherNames.map(([, label]) => label));
    if (!otherNames.length) this.#otherNames.remove();
    else if (this.#select.lastChild !== this.#otherNames) this.#select.append(this.#otherNames);
    this.#select.onchange = () => this.send(options[this.#select.selectedIndex][0]);
    const matches = options.map(([value]) => JSON.stringify(value) === JSON.stringify(spec.value));
    // Another name stays chosen, so that the arrow keys can go on from it.
    if (!this.isPending && !matches[this.#select.selectedIndex]) this.#select.selectedIndex = matches.indexOf(true);
  }
}
