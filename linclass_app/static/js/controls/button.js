// A button that sends an edit, saves a file, asks the host for a dialog, or leads to another page.

import { styleClasses } from "../blocks/group.js";
import { drawing, icon, make, onPress, reveal, setAttribute, setDisabled, whenChanged } from "../dom.js";
import { render } from "../markup.js";
import { save } from "../saving.js";
import { View } from "../view.js";

/** @import { Stage } from "../stage.js" */
/** @import { Spec } from "../types.js" */

export class Button extends View {
  element = make("button", { type: "button" });
  #life = new AbortController();
  #spec;

  /**
   * @param {Stage} stage
   * @param {Spec} spec
   */
  constructor(stage, spec) {
    super(stage);
    this.#spec = spec;
    onPress(this.element, () => this.#press());
    stage.shortcuts.bind(spec.keys, () => this.element.click(), this.#life.signal);
  }

  update = whenChanged((/** @type {Spec} */ spec) => {
    const { element, stage } = this;
    this.#spec = spec;
    const label = make("span", { class: "lc-label" }, render(stage, spec.label));
    element.replaceChildren(spec.svg && drawing(spec.svg), spec.icon && icon(spec.icon), label);
    element.className = styleClasses(`button ${spec.style}`);
    setDisabled(element, spec.disabled || (spec.route !== undefined && !stage.navigate));
    element.hidden = Boolean(spec.dialog) && !stage.dialogs[spec.dialog];
    setAttribute(element, "title", spec.help || null);
    setAttribute(element, "aria-pressed", spec.chosen);
    if (spec.chosen && spec.staysInView) reveal(element);
  });

  dispose() {
    this.#life.abort();
  }

  #press() {
    const { stage } = this;
    const { dialog, edit, route, reframes, saves, sendsVantage, waitsForFields } = this.#spec;
    if (saves) return save(new Blob([saves[1]]), saves[0]);
    // What was last accepted there is not what the visitor sees in it.
    const refused = waitsForFields && stage.element.querySelector(".lc-inputs [aria-invalid]");
    if (refused instanceof HTMLElement) return refused.focus();
    if (dialog) return stage.dialogs[dialog]();
    // While an earlier press is on its way, the picture that offered this route is out of date.
    if (route !== undefined && !stage.session.isPending(edit.name)) return stage.navigate?.(route);
    if (reframes) stage.reframe();
    stage.session.edit(sendsVantage ? { ...edit, value: stage.cues.vantage } : edit);
  }
}
