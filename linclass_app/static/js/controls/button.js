// A button that sends an edit, saves a file, asks the host for a dialog, or leads to another page.

import { styleClasses } from "../blocks/group.js";
import { bytes } from "../browser/base64.js";
import { drawing, icon, make, onPress, reveal, setAttribute, setDisabled, whenChanged } from "../browser/dom.js";
import { render } from "../text/markup.js";
import { save } from "../browser/saving.js";
import { View } from "../view.js";

/** @import { Stage } from "../stage.js" */
/** @import { Spec } from "../types.js" */

const RETRY_MS = 50;
/** @param {number} milliseconds */
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** @param {KeyboardEvent} event Whether it is Enter in an answer's boxes, all of which are filled. */
function isLastEnter({ key, target }) {
  const boxes = target instanceof HTMLInputElement && target.closest(".lc-inputs")?.querySelectorAll("input");
  return key === "Enter" && boxes && [...boxes].every((box) => box.value.trim());
}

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
    const [click, { signal }] = [() => this.element.click(), this.#life];
    stage.shortcuts.bind(spec.keys, click, signal);
    const isProjected = () => stage.theme.projector;
    if (spec.projectorKeys) stage.shortcuts.bind(spec.projectorKeys, () => this.#pressByKey(), signal, isProjected);
    if (spec.submits) stage.element.addEventListener("keydown", (event) => isLastEnter(event) && click(), { signal });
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

  /** What a key does may depend on the answer, so that is sent first. Unlike a click, a key leaves the focus in its box. */
  async #pressByKey() {
    const { session } = this.stage;
    if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
    if (session.isBehind) await session.settled();
    if (this.#life.signal.aborted) return;
    if (this.#spec.keyEdit) session.edit(this.#spec.keyEdit);
    else this.element.click();
  }

  async #press() {
    const { stage } = this;
    const { waitsFor } = this.#spec;
    // The press itself may be what took the focus from that field, and so sent it.
    if (waitsFor && stage.session.isPending(waitsFor)) await stage.session.settled();
    if (this.#life.signal.aborted) return;
    // What was last accepted there is not what the visitor sees in it.
    const refused =
      waitsFor && stage.element.querySelector(":is(.lc-inputs, .lc-handing-in, .lc-signing) [aria-invalid]");
    if (refused instanceof HTMLElement) return refused.focus();
    const { dialog, edit, route, reframes, saves, sendsViewState } = this.#spec;
    if (saves) return save(new Blob([saves[2] === "base64" ? bytes(saves[1]) : saves[1]]), saves[0]);
    if (dialog) return stage.dialogs[dialog](this.#spec.about);
    // While an earlier press is on its way, the picture that offered this route is out of date.
    if (route !== undefined && !stage.session.isPending(edit.name)) return stage.navigate?.(route);
    // Until the engine is back, the old step stays on screen, and edits that are made on it must go to it.
    const changesStep = reframes && edit.kind === "act";
    while (changesStep && !stage.session.isConnected && !this.#life.signal.aborted) await pause(RETRY_MS);
    if (this.#life.signal.aborted) return;
    if (reframes) stage.reframe();
    stage.session.edit(sendsViewState ? { ...edit, value: stage.viewStates.current } : edit);
  }
}
