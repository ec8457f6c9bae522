// A thin bar while Python starts, and the reason if it cannot.

import { button, make, setAttribute } from "../../js/browser/dom.js";

export class Starting {
  #bar = make("div", { role: "progressbar", "aria-label": "Starting Python", "aria-valuenow": 0 });
  #words = make("p", {}, "Starting Python in your browser…");
  #failure = make("div", { role: "alert", hidden: "" });
  element = make(
    "div",
    { class: "lc-site-starting", role: "region", "aria-label": "Starting" },
    this.#bar,
    this.#words,
    this.#failure,
  );

  /**
   * @param {import("./python.js").Python} python
   * @param {string} advice Follows the reason for a failure.
   */
  constructor(python, advice) {
    python.on("progress", (share) => {
      setAttribute(this.#bar, "aria-valuenow", Math.round(100 * share));
      this.#bar.style.scale = `${share} 1`;
      this.#show(false);
    });
    python.on("ready", () => (this.element.hidden = true));
    python.on("failure", (reason) => {
      const again = button({ label: "Try again", icon: "refresh" }, () => python.start());
      this.#failure.replaceChildren(make("span", {}, `${reason} ${advice}`), again);
      this.#show(true);
    });
  }

  /** @param {boolean} hasFailed */
  #show(hasFailed) {
    this.element.hidden = false;
    this.#bar.hidden = this.#words.hidden = hasFailed;
    this.#failure.hidden = !hasFailed;
  }
}
