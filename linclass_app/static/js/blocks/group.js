// Rows, columns, grids and panels. A child that keeps its place and identity is updated, not rebuilt.

import { make, reveal, setAttribute } from "../browser/dom.js";

/** @import { Stage } from "../stage.js" */
/** @import { BlockView, Spec } from "../types.js" */
/** @typedef {Record<string, (stage: Stage, spec: Spec) => BlockView>} Views */

/** @param {string} names Space-separated, without the "lc-" prefix. */
export function styleClasses(names) {
  return names.replace(/\S+/g, "lc-$&").trim();
}

export class Group {
  element = make("div");
  /** @type {({identity: string, view: BlockView} | null)[]} */
  #children = [];
  #stage;
  #views;

  /**
   * @param {Stage} stage
   * @param {Views} views
   */
  constructor(stage, views) {
    this.#stage = stage;
    this.#views = views;
  }

  /** @param {Spec} spec */
  update(spec) {
    setAttribute(this.element, "class", styleClasses(`${spec.layout} ${spec.style}`));
    // A panel may scroll, so the keyboard must be able to reach it.
    setAttribute(this.element, "tabindex", spec.layout === "panel" ? 0 : null);
    this.element.style.setProperty("--lc-columns", spec.columns ?? null);
    /** @type {(Spec | null)[]} */
    const specs = spec.children;
    const identities = specs.map((child) => child && [child.type, child.name, child.tag, child.keys].join());
    const wasShown = this.#children.length > 0;
    this.#children.forEach((child, i) => child?.identity === identities[i] || this.#remove(i));
    // All children take their places before any is updated, because a plot measures itself.
    /** @type {HTMLElement | null} */
    let previous = null;
    for (const [i, child] of specs.entries()) {
      if (!child) continue;
      const { view } = (this.#children[i] ??= {
        identity: identities[i] ?? "",
        view: this.#views[child.type](this.#stage, child),
      });
      if (!view.element.parentElement) {
        view.element.toggleAttribute("data-not-in-figures", Boolean(child.notInFigures));
        view.element.toggleAttribute("data-arrives", Boolean(child.arrives));
        if (child.arrives) reveal(view.element, wasShown);
        this.element.insertBefore(view.element, previous ? previous.nextSibling : this.element.firstChild);
      }
      view.element.style.flex = child.grow ? `${child.grow} 1 0` : "";
      previous = view.element;
    }
    specs.forEach((child, i) => child && this.#children[i]?.view.update(child));
  }

  dispose() {
    this.#children.forEach((_, i) => this.#remove(i));
  }

  /** @param {number} index */
  #remove(index) {
    const view = this.#children[index]?.view;
    // A control that goes leaves the keyboard's focus with its panel.
    if (view?.element.contains(document.activeElement) && !this.#stage.shortcuts.focusIsIncidental)
      /** @type {HTMLElement | null} */ (this.element.closest(".lc-panel"))?.focus({ preventScroll: true });
    view?.dispose?.();
    view?.element.remove();
    this.#children[index] = null;
  }
}
