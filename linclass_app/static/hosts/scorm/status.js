// The line above the deck, which says what the platform has saved.

import { button, make } from "../../js/browser/dom.js";

export class Status {
  #news = make("p", { role: "status" });
  #warning = make("div", { role: "alert" });
  element = make("header", { class: "lc-platform" }, this.#news, this.#warning);

  /** @param {string} words */
  tell(words) {
    this.#news.textContent = words;
    this.#warning.replaceChildren();
  }

  /** @type {(words: string, retry?: () => void) => void} */
  warn(words, retry) {
    this.#news.textContent = "";
    // The same again would take the focus from its button.
    if (this.#warning.firstChild?.textContent === words) return;
    const again = retry ? button({ label: "Save again", icon: "refresh" }, retry) : "";
    this.#warning.replaceChildren(make("span", {}, words), again);
  }
}
