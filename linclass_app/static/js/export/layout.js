// Where plots go in a figure: as on screen, but without the room that words and tables take there.

/** @import { Plot } from "../plot/plot.js" */
/** @typedef {{plot: Plot, left: number, top: number, right: number, bottom: number}} Slot */

const GAP = 12;

/**
 * @param {Plot[]} shown
 * @returns {{slots: Slot[], width: number, height: number}} Measured from the corner of the whole.
 */
export function layOut(shown) {
  const slots = shown.map((plot) => {
    const { left, top, right, bottom } = plot.element.getBoundingClientRect();
    return { plot, left, top, right, bottom };
  });
  const columns = bands(slots, "left", "right");
  const heights = columns.map((column) => closeUp(bands(column, "top", "bottom"), "top", "bottom"));
  const height = Math.max(...heights);
  columns.forEach((column, i) => {
    // A board's regions are worked out for its size on screen.
    if (column.some(({ plot }) => plot.spec.editable)) return;
    const taller = height / heights[i];
    const wider = Math.sqrt(taller);
    for (const slot of column) {
      const { left, top, right, bottom } = slot;
      Object.assign(slot, { left: left * wider, right: right * wider, top: top * taller, bottom: bottom * taller });
    }
  });
  return { slots, width: closeUp(columns, "left", "right"), height };
}

/**
 * Group, in order, the slots that overlap along one direction.
 * @param {Slot[]} slots
 * @param {"left" | "top"} start
 * @param {"right" | "bottom"} end
 */
function bands(slots, start, end) {
  /** @type {Slot[][]} */
  const groups = [];
  let reach = -Infinity;
  for (const slot of [...slots].sort((a, b) => a[start] - b[start])) {
    if (slot[start] >= reach - 1) groups.push([]);
    groups[groups.length - 1].push(slot);
    reach = Math.max(reach, slot[end]);
  }
  return groups;
}

/**
 * Move the groups next to each other, from 0, and return their whole length.
 * @param {Slot[][]} groups
 * @param {"left" | "top"} start
 * @param {"right" | "bottom"} end
 */
function closeUp(groups, start, end) {
  let reach = -GAP;
  for (const group of groups) {
    const shift = reach + GAP - Math.min(...group.map((slot) => slot[start]));
    for (const slot of group) {
      slot[start] += shift;
      slot[end] += shift;
    }
    reach = Math.max(...group.map((slot) => slot[end]));
  }
  return reach;
}
