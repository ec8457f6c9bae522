// In a drag, the board follows every frame. Words and figures follow at a pace that can be read, which also leaves
// most of each frame to the board: typesetting and laying out the panel costs more than drawing the regions.

import { session } from "../session.js";

/** @import { BlockView, Spec } from "../types.js" */

const PACE_MS = 100;

/** @type {Map<BlockView, Spec>} */
const waiting = new Map();
let timer = 0;

function catchUp() {
  timer = 0;
  for (const [view, spec] of waiting) view.update(spec);
  waiting.clear();
}

/**
 * @param {BlockView} view
 * @returns {BlockView}
 */
export function paced(view) {
  let shown = false;
  return {
    element: view.element,
    update(spec) {
      if (shown && session.holding) {
        waiting.set(view, spec);
        if (!timer) timer = setTimeout(catchUp, PACE_MS);
        return;
      }
      shown = true;
      waiting.delete(view);
      view.update(spec);
    },
    dispose() {
      waiting.delete(view);
      view.dispose?.();
    },
  };
}
