// Words, formulas and headline figures.

import { make, setAttribute } from "../dom.js";
import { showing } from "../markup.js";
import { session } from "../session.js";
import { styleClasses } from "./group.js";

/** @import { Spec } from "../types.js" */

// In a drag, words that wrap and unwrap would bounce everything beneath them. So they may grow, but not shrink.
const ratchet = new ResizeObserver((entries) => {
  if (!session.holding) return;
  for (const { target, borderBoxSize } of entries) {
    /** @type {HTMLElement} */ (target).style.minHeight = `${borderBoxSize[0].blockSize}px`;
  }
});

/** A block of words that keeps its height steady during a drag. */
class Steady {
  /** @param {HTMLElement} element */
  constructor(element) {
    this.element = element;
  }

  steady() {
    if (session.holding) return ratchet.observe(this.element);
    ratchet.unobserve(this.element);
    this.element.style.minHeight = "";
  }

  dispose() {
    ratchet.unobserve(this.element);
  }
}

export class Text extends Steady {
  /** @param {Spec} spec */
  constructor(spec) {
    super(make(spec.tag));
    this.show = showing(this.element);
  }

  /** @param {Spec} spec */
  update(spec) {
    setAttribute(this.element, "class", styleClasses(`text ${spec.style}`));
    this.steady();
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

export class Formula extends Steady {
  #show = listing(this.element, () => {
    const element = make("div");
    return { element, show: showing(element) };
  });

  constructor() {
    super(make("div", { class: "lc-formula", "data-testid": "formula" }));
  }

  /** @param {Spec} spec */
  update(spec) {
    this.steady();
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
