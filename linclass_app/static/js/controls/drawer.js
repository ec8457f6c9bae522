// A page's controls. They stand beside the picture where there is room, and otherwise wait behind a button.

import { Group } from "../blocks/group.js";
import { VIEWS } from "../blocks/views.js";
import { button, make, setAttribute } from "../browser/dom.js";

/** @import { Stage } from "../stage.js" */
/** @import { Spec } from "../types.js" */

export class Drawer {
  #closer = button({ label: "Close", icon: "close", iconOnly: true }, () => this.#open(false));
  element = make(
    "section",
    { class: "lc-drawer", "aria-label": "Data and classifier", hidden: "", tabindex: -1 },
    this.#closer,
  );
  /** For the toolbar to hold. */
  opener = button({ label: "Controls", icon: "tune", help: "Choose the data and the classifier." }, () =>
    this.#open(!this.#isOpen),
  );
  #isOpen = false;
  #stage;
  #body;

  /** @param {Stage} stage */
  constructor(stage) {
    this.#stage = stage;
    this.#body = new Group(stage, VIEWS);
    this.#closer.classList.add("lc-closer");
    this.opener.classList.add("lc-opener");
    this.element.append(this.#body.element);
    setAttribute(this.opener, "aria-expanded", false);
    this.element.onkeydown = ({ key, target }) => {
      if (key === "Escape" && this.#isOpen && !(target instanceof HTMLInputElement && target.type === "text"))
        this.#open(false);
    };
    this.show(null);
  }

  /** @param {Spec | null} controls */
  show(controls) {
    this.element.hidden = this.opener.hidden = !controls;
    this.#body.update({ layout: "column", style: "", children: [controls] });
  }

  /** @param {string} plot On a phone the controls take the foot of the screen, and this plot the rest. */
  reveal(plot) {
    if (getComputedStyle(this.element).position === "sticky") this.#stage.plots.get(plot)?.element.scrollIntoView();
  }

  /** @param {boolean} isOpen */
  #open(isOpen) {
    this.#isOpen = isOpen;
    this.element.classList.toggle("lc-open", isOpen);
    setAttribute(this.opener, "aria-expanded", isOpen);
    if (!isOpen) {
      // Opening scrolled a phone's page to the board.
      for (const above of [this.opener, this.#stage.element.querySelector(".lc-welcome")])
        above?.scrollIntoView({ block: "nearest" });
      return this.opener.focus({ preventScroll: true });
    }
    this.element.focus({ preventScroll: true });
    this.reveal([...this.#stage.plots].find(([, plot]) => plot.spec.editable)?.[0] ?? "");
  }
}
