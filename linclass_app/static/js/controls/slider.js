// A slider that acts while it is held, with its number beside it to be typed over.

import { make, setAttribute } from "../browser/dom.js";
import { Field } from "./field.js";
import { Finger } from "./finger.js";
import { FINENESS, positionOf, readTyped, valueAt, wordsFor } from "./scale.js";

/** @import { Stage } from "../stage.js" */
/** @import { Spec } from "../types.js" */

/** @type {Record<string, number>} */
const ARROWS = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 };

export class Slider extends Field {
  #range = make("input", { type: "range", role: "slider", min: 0 });
  #number = make("input", { type: "text", class: "lc-reading", autocomplete: "off", enterkeyhint: "done" });
  #refusal = make("span", { class: "lc-refusal", role: "alert" });
  element = make("div", { class: "lc-slider" }, this.caption, this.#range, this.#number, this.#refusal);
  /** @type {unknown} */
  #value;
  /** Set while a pointer holds the thumb. */
  #gesture = 0;
  /** Whether the number holds the visitor's own text. */
  #typing = false;
  #finger = new Finger(this.#range, (isMeant) => (isMeant ? this.#slid() : this.#putBack()));
  /** @type {Spec | null} What the server sent, before the picture's scale is laid over it. */
  #sent = null;
  /** @type {Spec | undefined} */
  #scale;
  #life = new AbortController();

  /** @param {Stage} stage */
  constructor(stage) {
    super(stage);
    stage.on("scales", () => this.#rescale(), this.#life.signal);
    this.#range.onpointerdown = ({ button }) => (this.#gesture = button ? 0 : stage.session.newGesture());
    this.#range.oninput = () => this.#slid();
    for (const type of ["pointerup", "pointercancel", "touchend", "touchcancel", "change", "blur"]) {
      this.#range.addEventListener(type, (event) => this.#letGo(event));
    }
    this.#range.onkeydown = (event) => this.#stepByNotch(event);
    this.#number.onfocus = () => this.#number.select();
    this.#number.oninput = () => this.#setTyping(true);
    this.#number.onblur = () => this.#leave();
    this.#number.onkeydown = ({ key }) => {
      if (key === "Enter") this.#acceptTyped();
      if (key === "Escape") this.#show(this.#value);
    };
  }

  /** @param {Spec} sent */
  update(sent) {
    this.#sent = sent;
    // The scale holds still under the thumb.
    if (this.#gesture) return;
    this.#scale = this.stage.scales[sent.name];
    const spec = { ...sent, ...this.#scale };
    const changed = spec.value !== this.#value;
    this.describe(spec, this.#range);
    setAttribute(this.#number, "aria-label", `${this.name}, as a number`);
    setAttribute(this.#range, "max", spec.stops.length - 1);
    setAttribute(this.#range, "step", spec.smooth ? 1 / FINENESS : 1);
    if (!this.isPending && (changed || !this.#typing)) this.#show(spec.value);
  }

  dispose() {
    this.#life.abort();
    if (this.#gesture) this.stage.session.holding = false;
  }

  #rescale() {
    if (this.#sent && this.stage.scales[this.#sent.name] !== this.#scale) this.update(this.#sent);
  }

  #slid() {
    if (this.#finger.isInDoubt) return this.#gesture ? undefined : this.#putBack();
    if (this.#gesture) this.stage.session.holding = true;
    this.#choose(valueAt(this.spec, this.#range.valueAsNumber));
  }

  #putBack() {
    this.#gesture = 0;
    this.#show(this.#value);
  }

  /** @param {Event} event */
  #letGo({ type }) {
    // A finger's pointer is cancelled when the browser takes over the drag, which then goes on until the touch ends.
    if (!this.#gesture || type === "pointercancel") return;
    this.#gesture = 0;
    this.stage.session.holding = false;
  }

  /** @param {KeyboardEvent} event */
  #stepByNotch(event) {
    const direction = ARROWS[event.key];
    if (!direction || event.altKey) return;
    event.preventDefault();
    const position = positionOf(this.spec, this.#value);
    const next = direction > 0 ? Math.floor(position) + 1 : Math.ceil(position) - 1;
    if (this.spec.stops[next]) this.#choose(this.spec.stops[next][0]);
  }

  #acceptTyped() {
    if (!this.#typing) return;
    const read = readTyped(this.spec, this.#number.value);
    if ("value" in read) this.#choose(read.value);
    else this.#refuse(read.refusal);
  }

  /** A number that was refused must not stay where it looks like the one in use. */
  #leave() {
    this.#acceptTyped();
    if (!this.#typing) return;
    const refusal = this.#refusal.textContent;
    this.#show(this.#value);
    this.stage.session.notify(`${this.name} is still ${this.#number.value}. ${refusal}`);
  }

  /** @param {boolean} typing Until then, Undo is the scene's and not the field's. */
  #setTyping(typing) {
    this.#typing = typing;
    setAttribute(this.#number, "data-settled", typing ? null : "");
  }

  /** @param {unknown} value */
  #choose(value) {
    if (value !== this.#value) this.send(value, this.#gesture || undefined);
    this.#show(value);
  }

  /** @param {unknown} value */
  #show(value) {
    const words = wordsFor(this.spec, value);
    const position = positionOf(this.spec, value);
    this.#value = value;
    this.#setTyping(false);
    if (!this.#gesture && this.#range.valueAsNumber !== position) this.#range.valueAsNumber = position;
    if (this.#number.value !== words) this.#number.value = words;
    setAttribute(this.#range, "aria-valuetext", words);
    this.#refuse("");
  }

  /** @param {string} reason */
  #refuse(reason) {
    if (this.#refusal.textContent !== reason) this.#refusal.textContent = reason;
    setAttribute(this.#number, "aria-invalid", reason ? true : null);
  }
}
