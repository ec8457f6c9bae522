// Words, formulas and headline figures.

import { make, setAttribute } from "../dom.js";
import { showing } from "../markup.js";
import { styleClasses } from "./group.js";

/** @import { Spec } from "../types.js" */

export class Text {
  /** @param {Spec} spec */
  constructor(spec) {
    /** @type {HTMLElement} */
    this.element = make(spec.tag);
    this.show = showing(this.element);
  }

  /** @param {Spec} spec */
  update(spec) {
    setAttribute(this.element, "class", styleClasses(`text ${spec.style}`));
    this.show(spec.text);
  }
}

/**
 * Return a function that keeps one child of `parent` for each item, made by `create` and then reused.
 * @template Item
 * @param {HTMLElement} parent
 * @param {() => {element: HTMLElement, show: (item: Item) => void}} create
 * @returns {(items: Item[]) => void}
 */
export function listing(parent, create) {
  /** @type {ReturnType<typeof create>[]} */
  const children = [];
  return (items) => {
    for (const child of children.splice(items.length)) child.element.remove();
    items.forEach((item, i) => {
      if (!children[i]) parent.append((children[i] = create()).element);
      children[i].show(item);
    });
  };
}

export class Formula {
  element = make("div", { class: "lc-formula", "data-testid": "formula" });
  #show = listing(this.element, () => {
    const element = make("div");
    return { element, show: showing(element) };
  });

  /** @param {Spec} spec */
  update(spec) {
    this.#show(spec.lines.map((/** @type {string} */ line) => (line.startsWith("[[") ? line : `$${line}$`)));
  }
}

export class Stats {
  element = make("dl", { class: "lc-stats" });
  #show = listing(this.element, () => {
    const parts = [make("dt"), make("dd")];
    const shows = parts.map(showing);
    /** @param {string[]} pair */
    const show = (pair) => pair.forEach((words, i) => shows[i](words));
    return { element: make("div", {}, ...parts), show };
  });

  /** @param {Spec} spec */
  update(spec) {
    this.#show(spec.figures);
  }
}
