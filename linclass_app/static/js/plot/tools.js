// What each tool does with a stroke. Mouse, touch and keyboard all make strokes.

import { planeOf } from "../connection/plane.js";
import { holdOn } from "./bodies.js";
import { handlePixel } from "./marks.js";
import { pointsNear } from "./points.js";

/** @import { Place, Spec } from "../types.js" */
/** @import { Plot } from "./plot.js" */

/**
 * @typedef {object} Stroke
 * @property {(pixel: Place) => void} [drag] The pointer has moved on to this pixel.
 * @property {() => void} [tap] It was lifted where it went down.
 * @property {boolean} [pans] Whether dragging only moves the view.
 * @property {boolean} [eager] Whether the slightest movement counts as a drag.
 */

/** @type {Record<string, number>} How far each tool reaches, in pixels. */
export const REACH = { brush: 22, outlier: 14, erase: 14, relabel: 14 };
const BRUSH_SPACING = 9;
const CLUMP = 5;
// As in linclass_app/stage/views/choice.py.
const [EXAMPLE, ANGLES] = ["example", "view_angles"];
// In letters. A request could not hold its full number of edits that carry a longer plane.
const LONG_PLANE = 8000;

/**
 * Those that this visitor may change. In a room, they have the ids from the first of `mine` down to the last.
 * @type {(plot: Plot, reach: number, from: Place, to?: Place) => number[]}
 */
export function ownPointsNear({ projection, spec, points }, reach, from, to = from) {
  const [first, last] = spec.mine ?? [Infinity, -Infinity];
  return pointsNear(projection, points, reach, from, to).filter((i) => points.id[i] <= first && points.id[i] >= last);
}

/**
 * What a press at this pixel would pick up: a handle, the index of a point, or nothing.
 * A handle that is picked up by its body comes with the pixel that is then `held`.
 * @param {Plot} plot
 * @param {Place} pixel
 * @param {number} reach
 * @returns {{handle?: Spec, held?: number[], point?: number}}
 */
export function targetAt(plot, pixel, reach) {
  const { theme, toolbox } = plot.stage;
  /** @param {Spec} handle */
  const distance = (handle) =>
    Math.hypot(...handlePixel(plot.projection, handle).map((part, axis) => part - pixel[axis]));
  const [handle] = plot.handles.toSorted((a, b) => distance(a) - distance(b));
  if (handle && distance(handle) <= reach + 6 * theme.scale) return { handle };
  const { editable, locked } = plot.spec;
  if (editable && !locked && !["add", "outlier", "move"].includes(toolbox.tool)) return {};
  const [point] = editable && !locked ? ownPointsNear(plot, reach, pixel) : [];
  // Dots stand for the points that they carry. Any other body lies beneath the points.
  const [hold] = plot.handles
    .flatMap((owner) =>
      /** @type {Spec[]} */ (owner.body)
        .filter((part) => point === undefined || part.type === "dots")
        .map((part) => ({ owner, ...holdOn(plot.projection, part, pixel) })),
    )
    .toSorted((a, b) => a.distance - b.distance);
  if (!hold || hold.distance > reach) return { point };
  return { handle: hold.owner, held: hold.foot ?? plot.projection.pixels(hold.owner.place) };
}

/**
 * @param {Plot} plot
 * @param {Place} from
 * @returns {Stroke}
 */
export function panning(plot, from) {
  let last = from;
  return {
    pans: true,
    drag(pixel) {
      if (plot.spec.editable) plot.viewport.transform(plot.projection, last, pixel);
      last = pixel;
    },
  };
}

/**
 * @param {Plot} plot
 * @param {Place} start
 * @param {number} reach How near a point must be to be picked up.
 * @returns {Stroke}
 */
export function beginStroke(plot, start, reach) {
  const { selection, session, theme, toolbox } = plot.stage;
  const gesture = session.newGesture();
  const { label, tool } = toolbox;
  const radius = (REACH[tool] ?? 0) * theme.scale;
  /** @type {(kind: string, details: Spec) => void} */
  const edit = (kind, details) => session.edit({ kind, gesture, ...details });
  /** @type {(pixel: Place) => Place} */
  const placeAt = (pixel) => plot.projection.place(plot.projection.clamp(pixel));
  /** @type {(place: Place) => number[]} */
  const allowed = (place) =>
    plot.spec.nonNegative && !plot.spec.view ? place.map((part) => Math.max(0, part)) : place;
  const { snap } = plot.spec;
  /** @type {(place: Place) => Place} */
  const snapped = ([x, y]) => (snap ? [toGrid(x, snap), toGrid(y, snap)] : [x, y]);
  /** @type {(places: Place[]) => void} */
  const add = (places) => {
    if (tool === "move" || hasTexts(plot)) return;
    edit("add", {
      label: classAt(plot, start) ?? label,
      places: places.map(allowed),
      id: session.nextId,
      ...onPlane(plot),
    });
  };
  /** @type {(held: number[], pixel: Place) => Place} Keeps the grip, so that what is held does not jump. */
  const carried = (held, pixel) => placeAt([held[0] + pixel[0] - start[0], held[1] + pixel[1] - start[1]]);

  const { handle, held: onBody, point } = targetAt(plot, start, reach);
  const pointId = plot.points.id[point ?? -1];
  const clump = Array.from({ length: tool === "outlier" ? CLUMP - 1 : 0 }, () => scattered(start, radius));
  if (point !== undefined) selection.pick([pointId], true);
  const tap = () => {
    if (plot.spec.tap) edit("act", { name: plot.spec.tap, value: forPage(plot, snapped(placeAt(start))) });
    else if (plot.spec.pick) {
      const [nearest] = pointsNear(plot.projection, plot.points, 2 * reach, start);
      if (nearest !== undefined) edit("act", { name: plot.spec.pick, value: plot.points.id[nearest] });
    } else if (plot.spec.view && !plot.spec.mine && point !== undefined) {
      edit("act", { name: EXAMPLE, value: pointId === plot.spec.view.example ? null : pointId });
    }
    // With the table open, a click on a point finds its row.
    else if (plot.spec.editable && !plot.spec.locked && !((selection.isOn || plot.spec.mine) && point !== undefined))
      add([snapped(placeAt(start)), ...clump.map(placeAt)]);
  };
  if (handle && onBody) {
    /** @param {Place} pixel The pointer stays in view, though what it carries need not. */
    const place = ([x, y]) => plot.projection.place([onBody[0] + x - start[0], onBody[1] + y - start[1]]);
    return { tap, drag: (pixel) => edit("act", { name: handle.name, value: place(plot.projection.clamp(pixel)) }) };
  }
  if (handle) {
    const held = handlePixel(plot.projection, handle);
    /** @param {Place} pixel */
    const value = (pixel) => forPage(plot, snapped(carried(held, pixel)), handle);
    return { eager: true, drag: (pixel) => edit("act", { name: handle.name, value: value(pixel) }) };
  }
  if (plot.spec.click) {
    /** @param {Place} pixel */
    const send = (pixel) => edit("act", { name: plot.spec.click, value: placeAt(pixel) });
    return { tap: () => send(start), drag: send };
  }
  if (plot.spec.sketch) {
    /** @param {Place} pixel */
    const drag = (pixel) => edit("act", { name: plot.spec.sketch, value: [...placeAt(start), ...placeAt(pixel)] });
    return { tap, drag };
  }
  if (!plot.spec.editable) return {};
  const onBackground = plot.spec.view?.angles ? turning(plot, start, edit) : panning(plot, start);
  if (plot.spec.locked) return { ...onBackground, tap };

  if (tool === "brush") {
    return brushing(start, BRUSH_SPACING * theme.scale, (centres) =>
      add(centres.map((centre) => placeAt(scattered(centre, radius)))),
    );
  }
  if (tool === "erase" || tool === "relabel") {
    return sweeping(start, (from, to) => {
      const { points } = plot;
      const touched = ownPointsNear(plot, Math.max(radius, reach), from, to);
      const ids = touched.filter((i) => tool === "erase" || points.label[i] !== label).map((i) => points.id[i]);
      if (ids.length) edit(tool, { ids, label });
    });
  }
  if (point === undefined || hasTexts(plot)) return { ...onBackground, tap };
  const { x, y } = plot.points;
  const held = plot.projection.pixels([x[point], y[point]]);
  /** @param {Place} pixel */
  const drag = (pixel) =>
    edit("move", { id: pointId, place: allowed(snapped(carried(held, pixel))), ...onPlane(plot) });
  return { tap, drag };
}

/** @type {(plot: Plot) => boolean} A place on the board is no text, so none can be added there or dragged there. */
export function hasTexts({ spec }) {
  return spec.view?.places !== undefined;
}

/** @type {(plot: Plot) => Spec} On a board of many features, what an edit needs to turn its places into rows. */
export function onPlane({ spec: { view, nonNegative } }) {
  if (!view) return {};
  return { plane: view.plane, nonNegative, isLarge: view.plane.length > LONG_PLANE };
}

/**
 * What a page is sent for a place. With many features, a pinned query is a row of them, as if it were typed.
 * @param {Plot} plot
 * @param {Place} place
 * @param {Spec} [handle] The one that is dragged there.
 */
export function forPage({ spec: { view } }, place, handle) {
  if (!view || (handle && !handle.row)) return place;
  return [handle ? planeOf(view).moved(handle.row, view.features, place) : planeOf(view).at(place)];
}

/** @type {(plot: Plot, start: Place, edit: (kind: string, details: Spec) => void) => Stroke} A 3-D view, by hand. */
function turning({ spec, projection }, start, edit) {
  const [turn, tilt] = spec.view.angles;
  const degrees = 180 / Math.min(projection.area.width, projection.area.height);
  return {
    drag([x, y]) {
      const tilted = Math.max(-90, Math.min(90, tilt + (y - start[1]) * degrees));
      edit("act", { name: ANGLES, value: [(turn + (x - start[0]) * degrees) % 360, tilted] });
    },
  };
}

/** @type {(value: number, step: number) => number} Without the digits that 3 × 0.1 would bring, or a negative zero. */
const toGrid = (value, step) => Number((Math.round(value / step) * step).toPrecision(15)) + 0;

/** @type {(plot: Plot, pixel: Place) => number | undefined} With one feature, a point's height is its class. */
function classAt({ projection, stage }, pixel) {
  const { one_feature: isAlone, classes } = stage.session.document ?? {};
  const last = (classes?.length ?? 1) - 1;
  return isAlone ? Math.max(0, Math.min(last, Math.round(projection.place(pixel)[1] * last))) : undefined;
}

/** @type {(centre: Place, radius: number) => Place} */
function scattered([x, y], radius) {
  const [distance, angle] = [radius * Math.sqrt(Math.random()), 2 * Math.PI * Math.random()];
  return [x + distance * Math.cos(angle), y + distance * Math.sin(angle)];
}

/** @type {(start: Place, spacing: number, spray: (centres: Place[]) => void) => Stroke} */
function brushing(start, spacing, spray) {
  let last = start;
  return {
    tap: () => spray([start, start, start]),
    drag(pixel) {
      const [dx, dy] = [pixel[0] - last[0], pixel[1] - last[1]];
      const count = Math.floor(Math.hypot(dx, dy) / spacing);
      if (!count) return;
      spray(Array.from({ length: count }, (_, i) => [last[0] + (dx * i) / count, last[1] + (dy * i) / count]));
      last = pixel;
    },
  };
}

/** @type {(start: Place, sweep: (from: Place, to: Place) => void) => Stroke} */
function sweeping(start, sweep) {
  let last = start;
  return {
    tap: () => sweep(start, start),
    drag(pixel) {
      sweep(last, pixel);
      last = pixel;
    },
  };
}
