// The words beneath a board of many features.

import { make } from "../browser/dom.js";
import { showing } from "../text/markup.js";

export class Caption {
  element = make("p", { class: "lc-plot-caption", "data-testid": "caption", hidden: "" });
  #stage;
  #show;
  #words = "";

  /** @param {import("../stage.js").Stage} stage */
  constructor(stage) {
    this.#stage = stage;
    this.#show = showing(stage, this.element);
  }

  /** @param {import("../types.js").Spec} spec The board's. */
  update({ caption = "", view }) {
    const { element } = this;
    if (!caption && element.hidden) return;
    // Other words during a gesture must not resize the board.
    if (!this.#stage.session.holding) element.style.height = "";
    else if (!element.hidden) element.style.height ||= `${element.getBoundingClientRect().height}px`;
    element.hidden = !caption;
    element.classList.toggle("lc-brief", Boolean(view?.isBrief));
    element.style.minHeight = "";
    this.#words = caption;
    this.#show(caption);
  }

  /** @param {import("../types.js").Spec} spec The board's, at a step of a replay. Fewer words keep the room of more. */
  replay({ caption = "" }) {
    if (this.element.hidden || caption === this.#words) return;
    this.element.style.minHeight = `${this.element.getBoundingClientRect().height}px`;
    this.#words = caption;
    this.#show(caption);
  }
}
