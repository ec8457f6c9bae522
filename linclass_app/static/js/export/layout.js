// Where plots go in a figure.

/** @import { Plot } from "../plot/plot.js" */
/** @import { Area } from "./types.js" */
/** @typedef {{plot: Plot, left: number, top: number, right: number, bottom: number}} Slot */

const GAP = 12;

/**
 * Equal cells in reading order, in as many columns as make them largest.
 * @param {number} count
 * @param {Area} area
 * @returns {Area[]}
 */
export function inGrid(count, { left, top, width, height }) {
  const grids = Array.from({ length: count }, (_, i) => {
    const [columns, rows] = [i + 1, Math.ceil(count / (i + 1))];
    const cell = { width: (width + GAP) / columns - GAP, height: (height + GAP) / rows - GAP };
    return { columns, cell, side: Math.min(cell.width, cell.height) };
  });
  const { columns, cell } = grids.reduce((best, grid) => (grid.side > best.side ? grid : best));
  return grids.map((_, i) => ({
    left: left + (i % columns) * (cell.width + GAP),
    top: top + Math.floor(i / columns) * (cell.height + GAP),
    ...cell,
  }));
}

/**
 * As on screen, but without the room that words and tables take there.
 * @param {Plot[]} shown
 * @returns {{areas: Area[], width: number, height: number}} Measured from the corner of the whole.
 */
export function asOnScreen(shown) {
  const slots = shown.map((plot) => {
    const { left, top, right, bottom } = plot.element.getBoundingClientRect();
    const { scale } = plot.stage.theme;
    return { plot, left: left / scale, top: top / scale, right: right / scale, bottom: bottom / scale };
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
  const width = closeUp(columns, "left", "right");
  const areas = slots.map(({ left, top, right, bottom }) => ({ left, top, width: right - left, height: bottom - top }));
  return { areas, width, height };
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
