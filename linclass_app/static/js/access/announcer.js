// What a screen reader says without being asked.

import { make } from "../browser/dom.js";

// Long enough to be read, and then out of the way of someone who reads the page from top to bottom.
const KEPT_MS = 10_000;

export class Announcer {
  element = make("div", { class: "lc-unseen", "aria-live": "polite", "data-testid": "announcement" });
  #stage;
  #timer = 0;

  /** @param {HTMLElement} stage Its element. */
  constructor(stage) {
    this.#stage = stage;
  }

  /** @param {string} words */
  say(words) {
    if (!words) return;
    // Nothing behind an open dialog is heard.
    const region = this.#stage.querySelector("dialog[open] [aria-live]") ?? this.element;
    // A new node is read even if its words are the same.
    region.replaceChildren(make("div", {}, words));
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.element.replaceChildren(), KEPT_MS);
  }
}
