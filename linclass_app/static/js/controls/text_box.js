// A text box that keeps what the visitor has typed until it is accepted, and says beside itself why it was not.

import { make, setAttribute } from "../browser/dom.js";

export class TextBox {
  input = make("input", { type: "text", class: "lc-entry", autocomplete: "off", spellcheck: "false" });
  /** Whether it holds the visitor's own text. Until then, Undo is the scene's and not the box's. */
  isTyped = false;
  #shown = "";
  /** @type {string | null} The text that is on its way. */
  #sent = null;
  #reason;

  /**
   * @param {HTMLElement} reason Where a refusal is written. Several boxes may share one.
   * @param {() => void} commit Called on Enter and on leaving, if there is typed text.
   */
  constructor(reason, commit) {
    const { input } = this;
    this.#reason = reason;
    this.#setTyped(false);
    input.onfocus = () => input.select();
    input.oninput = () => this.#setTyped(true);
    const commitNews = () => this.isTyped && input.value !== this.#sent && commit();
    input.onblur = commitNews;
    input.onkeydown = ({ key }) => {
      if (key === "Enter") commitNews();
      if (key === "Escape") this.revert();
    };
  }

  /** @param {string} words The value in force. */
  show(words) {
    this.#shown = words;
    if (this.isTyped || this.input.value === words) return;
    const isSelected = document.activeElement === this.input;
    this.input.value = words;
    if (isSelected) this.input.select();
  }

  /** Return what is to be told the outcome of sending the present text. */
  sending() {
    const sent = (this.#sent = this.input.value);
    return (/** @type {string} */ refusal) => {
      if (this.#sent === sent) this.#sent = null;
      if (this.input.value !== sent) return;
      this.refuse(refusal);
      if (!refusal) this.#setTyped(false);
    };
  }

  /** @param {string} refusal Empty for none. */
  refuse(refusal) {
    if (refusal || this.input.hasAttribute("aria-invalid")) this.#reason.textContent = refusal;
    if (refusal) this.#reason.scrollIntoView({ block: "nearest" });
    setAttribute(this.input, "aria-invalid", refusal ? true : null);
  }

  /** @param {string} text Put back what was typed. */
  retype(text) {
    this.input.value = text;
    this.#setTyped(true);
  }

  revert() {
    this.refuse("");
    this.#setTyped(false);
    this.show(this.#shown);
  }

  /** @param {boolean} isTyped */
  #setTyped(isTyped) {
    this.isTyped = isTyped;
    setAttribute(this.input, "data-settled", isTyped ? null : "");
  }
}

export const reasonBox = () => make("p", { class: "lc-reason", role: "alert" });
