// A box for words. They are sent as they are typed, so there is nothing to save, and a sitting is one step of undo.

import { make, setAttribute } from "../browser/dom.js";
import { reasonBox } from "./text_box.js";
import { Field } from "./field.js";

/** @import { Stage } from "../stage.js" */
/** @import { Spec } from "../types.js" */

export class Writing extends Field {
  #reason = reasonBox();
  #gesture = 0;
  #box;

  /**
   * @param {Stage} stage
   * @param {Spec} spec
   */
  constructor(stage, { lines, snippets }) {
    super(stage);
    const box = (this.#box = lines > 1 ? make("textarea", { rows: lines }) : make("input", { type: "text" }));
    box.className = "lc-entry";
    box.onfocus = () => (this.#gesture = stage.session.newGesture());
    box.oninput = () => this.#send();
    const head = make("div", {}, this.caption, snippets ? this.#menu(snippets) : "");
    this.element = make("div", { class: "lc-writing" }, head, box, this.#reason);
  }

  /** @param {Spec} spec */
  update(spec) {
    const box = this.#box;
    this.describe(spec, box);
    setAttribute(box, "placeholder", spec.lines > 1 ? spec.help : spec.label);
    // Refused words stay in the box, to be shortened.
    if (!this.isPending && !box.hasAttribute("aria-invalid") && box.value !== spec.value) box.value = spec.value;
  }

  #send() {
    const sent = this.#box.value;
    this.send(sent, this.#gesture, (refusal) => {
      if (this.#box.value !== sent) return;
      this.#reason.textContent = refusal && `Not kept. ${refusal}`;
      setAttribute(this.#box, "aria-invalid", refusal ? true : null);
    });
  }

  /** @param {[string, ...[string, string][]]} snippets The menu's name, then the text and label of each entry. */
  #menu([name, ...entries]) {
    const options = entries.map(([value, label]) => make("option", { value }, label));
    const attributes = { "aria-label": name, title: "Put a number into the words. It changes with the board." };
    const menu = make("select", attributes, make("option", { value: "" }, `${name}…`), ...options);
    menu.onchange = () => {
      const box = this.#box;
      box.focus();
      box.setRangeText(menu.value, box.selectionStart ?? 0, box.selectionEnd ?? 0, "end");
      menu.value = "";
      this.#send();
    };
    return menu;
  }
}
