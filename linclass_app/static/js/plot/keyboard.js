// Working a plot from the keyboard, through a cursor that does what the mouse would.

import { handlePixel } from "./marks.js";
import { MOUSE } from "./pointer.js";
import { beginStroke, ownPointsNear } from "./tools.js";

/** @import { Place } from "../types.js" */
/** @import { Plot } from "./plot.js" */

export const KEYBOARD_HELP =
  "Arrow keys move the cursor. Enter uses the tool there. Shift with an arrow drags. " +
  "N and P go to the next and previous point, Delete erases it. Plus and minus zoom. Digits choose the class.";

/** @type {Record<string, Place>} */
const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const STEP_PIXELS = 10;

/** @param {Plot} plot */
export function listenToKeys(plot) {
  const { session, shortcuts } = plot.stage;
  /** @type {import("./tools.js").Stroke | null} */
  let dragging = null;
  let visited = -1;

  function letGo() {
    dragging = null;
    plot.hold(false);
    plot.hover.follow();
  }

  /** @type {(cursor: Place, direction: Place, drags: boolean) => void} */
  function move(cursor, [dx, dy], drags) {
    /** @type {Place} */
    const wanted = [cursor[0] + STEP_PIXELS * dx, cursor[1] + STEP_PIXELS * dy];
    const next = plot.projection.clamp(wanted);
    if (drags) {
      dragging ??= beginStroke(plot, cursor, MOUSE.reach);
      plot.hold(true);
      dragging.drag?.(next);
    }
    plot.hover.moveTo(next, true);
  }

  /** @param {number} step */
  function visit(step) {
    const { projection } = plot;
    const { x, y } = plot.spec.editable ? plot.points : { x: [], y: [] };
    /** @type {Place[]} */
    const points = x.map((_, i) => [projection.across(x[i]), projection.down(y[i])]);
    const stops = [
      ...plot.handles.map((handle) => handlePixel(projection, handle)),
      ...points.filter((pixel) => String(projection.clamp(pixel)) === String(pixel)).sort((a, b) => a[0] - b[0]),
    ];
    visited = (Math.max(visited + step, -1) + stops.length) % stops.length || 0;
    if (stops.length) plot.hover.moveTo(stops[visited], true);
  }

  /** @param {Place} cursor */
  function erase(cursor) {
    const [nearest] = ownPointsNear(plot, MOUSE.reach, cursor);
    if (plot.spec.editable && !plot.spec.locked && nearest !== undefined)
      session.edit({ kind: "erase", ids: [plot.points.id[nearest]] });
  }

  plot.area.addEventListener("keydown", (event) => {
    // After a click on the board, the arrows still step a replay.
    if (event.ctrlKey || event.metaKey || event.altKey || (shortcuts.focusIsIncidental && shortcuts.isBound(event.key)))
      return;
    const cursor = plot.hover.pixel ?? plot.centre;
    /** @type {Record<string, () => void>} */
    const commands = {
      Enter: () => beginStroke(plot, cursor, MOUSE.reach).tap?.(),
      Delete: () => erase(cursor),
      Backspace: () => erase(cursor),
      n: () => visit(1),
      p: () => visit(-1),
      "+": () => plot.zoom(1),
      "=": () => plot.zoom(1),
      "-": () => plot.zoom(-1),
    };
    if (event.key in DIRECTIONS) move(cursor, DIRECTIONS[event.key], event.shiftKey);
    else if (event.key in commands) commands[event.key]();
    else return;
    event.preventDefault();
  });
  plot.area.addEventListener("keyup", (event) => event.key === "Shift" && letGo());
  plot.area.addEventListener("focus", () => shortcuts.focusIsIncidental || plot.hover.moveTo(plot.centre, true));
  plot.area.addEventListener("blur", () => {
    if (dragging) letGo();
    plot.hover.moveTo(null);
  });
}
