// Words, formulas and headline figures.

import { make, setAttribute } from "../browser/dom.js";
import { helpMark } from "../overlays/help.js";
import { showing } from "../text/markup.js";
import { View } from "../view.js";
import { styleClasses } from "./group.js";

/** @import { Stage } from "../stage.js" */
/** @import { Spec } from "../types.js" */

/** In a drag, words that wrap and unwrap would bounce everything beneath them. So they may grow, but not shrink. */
class Steady extends View {
  #ratchet = new ResizeObserver(([{ borderBoxSize }]) => this.#keepHeight(borderBoxSize[0].blockSize));

  /**
   * @param {Stage} stage
   * @param {HTMLElement} element
   */
  constructor(stage, element) {
    super(stage);
    this.element = element;
  }

  steady() {
    if (this.stage.session.holding) return this.#ratchet.observe(this.element);
    this.#ratchet.disconnect();
    this.element.style.minHeight = "";
  }

  dispose() {
    this.#ratchet.disconnect();
  }

  /** @param {number} height */
  #keepHeight(height) {
    if (this.stage.session.holding) this.element.style.minHeight = `${height}px`;
  }
}

export class Text extends Steady {
  /**
   * @param {Stage} stage
   * @param {Spec} spec
   */
  constructor(stage, spec) {
    super(stage, make(spec.tag));
    if (spec.help) {
      const help = helpMark();
      help.show(spec.help);
      this.element.append(make("span"), help.element);
    }
    this.show = showing(this.stage, /** @type {HTMLElement | null} */ (this.element.firstChild) ?? this.element);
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
    return { element, show: showing(this.stage, element) };
  });

  /** @param {Stage} stage */
  constructor(stage) {
    super(stage, make("div", { class: "lc-formula", "data-testid": "formula" }));
  }

  /** @param {Spec} spec */
  update(spec) {
    this.steady();
    this.#show(spec.lines.map((/** @type {string} */ line) => (line.startsWith("[[") ? line : `$${line}$`)));
  }
}

export class Stats extends View {
  element = make("dl", { class: "lc-stats" });
  #show = listing(this.element, () => {
    const parts = [make("dt"), make("dd")];
    const shows = parts.map((part) => showing(this.stage, part));
    /** @param {string[]} pair */
    const show = (pair) => pair.forEach((words, i) => shows[i](words));
    return { element: make("div", {}, ...parts), show };
  });

  /** @param {Spec} spec */
  update(spec) {
    this.#show(spec.figures);
  }
}
