// In a drag, the board follows every frame. Words and figures follow at a pace that can be read, which also leaves
// most of each frame to the board: typesetting and laying out the panel costs more than drawing the regions.

/** @import { BlockView, Spec } from "../types.js" */

const PACE_MS = 100;

export class Pacer {
  /** @type {Map<BlockView, Spec>} */
  #waiting = new Map();
  #timer = 0;
  #session;

  /** @param {import("../connection/session.js").Session} session */
  constructor(session) {
    this.#session = session;
  }

  /**
   * @param {BlockView} view
   * @returns {BlockView}
   */
  paced(view) {
    let shown = false;
    return {
      element: view.element,
      update: (spec) => {
        if (shown && this.#session.holding && !spec.live) {
          this.#waiting.set(view, spec);
          if (!this.#timer) this.#timer = setTimeout(() => this.#catchUp(), PACE_MS);
          return;
        }
        shown = true;
        this.#waiting.delete(view);
        view.update(spec);
      },
      dispose: () => {
        this.#waiting.delete(view);
        view.dispose?.();
      },
    };
  }

  #catchUp() {
    this.#timer = 0;
    for (const [view, spec] of this.#waiting) view.update(spec);
    this.#waiting.clear();
  }
}
