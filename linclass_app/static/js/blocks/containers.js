// Blocks that hold others: a fold that opens on request, and a card that leads to another page.

import { drawing, icon, make, setAttribute } from "../browser/dom.js";
import { Group, styleClasses } from "./group.js";

/** @import { Stage } from "../stage.js" */
/** @import { Spec } from "../types.js" */
/** @import { Views } from "./group.js" */

export class Fold {
  #toggle = make("button", { type: "button", class: "lc-button", "aria-expanded": "false" });
  #head;
  #body;
  /** @type {Spec | null} What is folded away is brought up to date only when it opens, which spares every drag. */
  #folded = null;
  #isInUse = false;

  /**
   * @param {Stage} stage
   * @param {Spec} spec
   * @param {Views} views
   */
  constructor(stage, { name, head, plot, remembered }, views) {
    const compact = Boolean(head.children[0]);
    this.#head = new Group(stage, views);
    this.#body = new Group(stage, views);
    this.#toggle.append(icon(compact ? "tune" : "chevron_right"), compact ? "" : name);
    this.#toggle.title = this.#toggle.ariaLabel = name;
    this.#toggle.onclick = () => {
      this.#open(Boolean(this.#body.element.hidden));
      if (remembered) stage.openFolds.set(name, !this.#body.element.hidden);
      if (this.#body.element.hidden) return;
      this.element.scrollIntoView({ block: "nearest" });
      stage.drawer.reveal(plot);
    };
    const bar = make("div", { class: "lc-fold-bar" }, compact ? this.#head.element : "", this.#toggle);
    this.element = make("div", { class: compact ? "lc-fold lc-compact" : "lc-fold" }, bar, this.#body.element);
    this.#open(remembered && stage.openFolds.has(name));
  }

  /** @param {Spec} spec */
  update({ head, body, inUse }) {
    this.#head.update(head);
    this.#folded = body;
    if (!this.#body.element.hidden || (inUse && !this.#isInUse)) this.#open(true);
    this.#isInUse = inUse;
  }

  dispose() {
    this.#head.dispose();
    this.#body.dispose();
  }

  /** @param {boolean} isOpen */
  #open(isOpen) {
    setAttribute(this.#body.element, "hidden", isOpen ? null : "");
    if (isOpen && this.#folded) this.#body.update(this.#folded);
    setAttribute(this.#toggle, "aria-expanded", isOpen);
  }
}

/**
 * @param {Stage} stage
 * @param {MouseEvent} event A click on a link to a page.
 * @param {string} route
 * @param {import("../types.js").Edit} [edit] Is made on a lesson as that opens.
 * @param {import("../types.js").Edit} [backEdit] Is made at the browser's Back, if the link stays in this lesson.
 */
export function followLink(stage, event, route, edit, backEdit) {
  // With a modifier, the browser opens a new tab or window.
  if (!stage.navigate || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  const place = { page: route, scene: route };
  if (edit) stage.session.editOn(place, edit);
  if (backEdit && route === stage.session.page) onBack(() => stage.session.editOn(place, backEdit));
  else stage.navigate(route);
}

/**
 * A lesson's steps share one address, so Back would leave the lesson. This adds an entry to the browser's history.
 * @param {() => void} goBack Is called once, when the visitor returns to the present entry.
 */
function onBack(goBack) {
  const leftAt = Date.now();
  history.replaceState({ leftAt }, "");
  history.pushState({}, "");
  window.addEventListener("popstate", function arrive({ state }) {
    if (state?.leftAt !== leftAt) return;
    window.removeEventListener("popstate", arrive);
    goBack();
  });
}

export class Link {
  #body;
  /** @type {Spec} */
  #spec;

  /**
   * @param {Stage} stage
   * @param {Spec} spec
   * @param {Views} views
   */
  constructor(stage, spec, views) {
    const { name: route, svg, style = "" } = (this.#spec = spec);
    this.#body = new Group(stage, views);
    this.element = make(
      "a",
      { class: styleClasses(`link ${style}`), href: route },
      svg && drawing(svg),
      this.#body.element,
    );
    this.element.onclick = (event) => followLink(stage, event, route, this.#spec.edit, this.#spec.backEdit);
  }

  /** @param {Spec} spec */
  update(spec) {
    this.#spec = spec;
    this.#body.update(spec.body);
  }

  dispose() {
    this.#body.dispose();
  }
}
