// Mouse, pen and touch on a plot. One pointer makes a stroke; two pinch.

import { beginStroke, panning } from "./tools.js";

/** @import { Place } from "../types.js" */
/** @import { Plot } from "./plot.js" */

// In pixels: how near a point must be to be picked up, and how far a tap may slip.
export const MOUSE = { reach: 9, slip: 4 };
const FINGER = { reach: 18, slip: 9 };
const MIDDLE_BUTTON = 1;
// A second click in the same place, this soon, is part of the first.
const DOUBLE_CLICK_MS = 450;

/** @param {Plot} plot */
export function listenToPointers(plot) {
  const { area } = plot;
  /** @type {Map<number, Place>} */
  const pointers = new Map();
  /** @type {{stroke: import("./tools.js").Stroke, start: Place, slip: number, moved: boolean} | null} */
  let active = null;
  let tapped = { at: [NaN, NaN], when: 0 };

  /** @type {(event: MouseEvent) => Place} */
  function pixelOf(event) {
    const { left, top } = area.getBoundingClientRect();
    return [event.clientX - left + plot.projection.area.left, event.clientY - top + plot.projection.area.top];
  }

  area.addEventListener("pointerdown", (event) => {
    if (event.button > MIDDLE_BUTTON) return;
    const start = pixelOf(event);
    const { reach, slip } = event.pointerType === "mouse" ? MOUSE : FINGER;
    pointers.set(event.pointerId, start);
    area.setPointerCapture(event.pointerId);
    const stroke =
      event.button === MIDDLE_BUTTON ? panning(plot, start) : beginStroke(plot, start, reach * plot.stage.theme.scale);
    // One finger on empty space scrolls the page, which may be mostly boards. Two fingers pan.
    if (stroke.pans && event.pointerType === "touch") delete stroke.drag;
    active = pointers.size === 1 ? { stroke, start, slip: stroke.eager ? 0 : slip, moved: false } : null;
  });

  area.addEventListener("pointermove", (event) => {
    const pixel = pixelOf(event);
    const previous = pointers.get(event.pointerId);
    if (!previous) return plot.hover.moveTo(pixel);
    const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
    pointers.set(event.pointerId, pixel);
    if (other) return pinch(other, previous, pixel);
    if (!active) return;
    active.moved ||= Math.hypot(pixel[0] - active.start[0], pixel[1] - active.start[1]) > active.slip;
    if (!active.moved || !active.stroke.drag) return;
    plot.hold(true);
    active.stroke.drag(pixel);
    plot.hover.moveTo(pixel);
  });

  /** @type {(still: Place, from: Place, to: Place) => void} */
  function pinch(still, from, to) {
    /** @type {(finger: Place) => Place} */
    const middle = (finger) => [(finger[0] + still[0]) / 2, (finger[1] + still[1]) / 2];
    /** @type {(finger: Place) => number} */
    const spread = (finger) => Math.max(1, Math.hypot(finger[0] - still[0], finger[1] - still[1]));
    if (plot.spec.editable)
      plot.viewport.transform(plot.projection, middle(from), middle(to), spread(to) / spread(from));
  }

  /** @param {PointerEvent} event */
  function lift(event) {
    if (!pointers.delete(event.pointerId)) return;
    if (active && !active.moved && event.type === "pointerup") {
      const { start, slip, stroke } = active;
      const isNear = Math.hypot(start[0] - tapped.at[0], start[1] - tapped.at[1]) <= slip;
      if (!isNear || event.timeStamp - tapped.when > DOUBLE_CLICK_MS) stroke.tap?.();
      tapped = { at: start, when: event.timeStamp };
    }
    active = null;
    plot.hold(false);
  }
  /** @param {TouchEvent} event */
  const holdPage = (event) => event.cancelable && (active?.stroke.drag || pointers.size > 1) && event.preventDefault();
  area.addEventListener("touchmove", holdPage, { passive: false });
  area.addEventListener("pointerup", lift);
  area.addEventListener("pointercancel", lift);
  area.addEventListener("lostpointercapture", lift);
  area.addEventListener("pointerleave", () => plot.hover.moveTo(null));
  area.addEventListener("blur", () => (tapped.when = -Infinity));

  area.addEventListener(
    "wheel",
    (event) => {
      // Inside another page, the plain wheel belongs to that page.
      if (!plot.spec.editable || (plot.stage.leavesTheWheel && !event.ctrlKey)) return;
      event.preventDefault();
      if (active) return;
      const pixel = pixelOf(event);
      const turned = Math.max(-120, Math.min(120, event.deltaY * (event.deltaMode ? 30 : event.ctrlKey ? 5 : 1)));
      plot.viewport.transform(plot.projection, pixel, pixel, Math.exp(-turned / 600));
    },
    { passive: false },
  );
}
