// What is said when the keyboard's cursor arrives somewhere.

import { MOUSE } from "../plot/pointer.js";
import { pointsNear } from "../plot/points.js";
import { hasTexts } from "../plot/tools.js";
import { PointFacts, regionAt } from "./point_facts.js";
import { className, placeWords } from "./words.js";

/** @import { Plot } from "../plot/plot.js" */
/** @import { Place, Spec } from "../types.js" */
/** @typedef {{pixel: Place, row?: number, handle?: Spec}} Stop A place, and the point or handle that is there. */

/** @type {(plot: Plot, place: Place) => string} */
function aboutPlace(plot, place) {
  const where = placeWords(plot, place);
  const { label, measure, value } = plot.spec.editable ? regionAt(plot, place) : {};
  if (label === undefined) return `${where}.`;
  return `${where}: prediction ${className(plot.stage, label)}${measure ? `, ${measure} ${value}` : ""}.`;
}

/** @type {(plot: Plot, stop: Stop) => string} */
export function cursorWords(plot, { pixel, row, handle }) {
  if (handle) return `${handle.text || "Handle"} at ${aboutPlace(plot, handle.place)}`;
  if (plot.spec.editable) row ??= pointsNear(plot.projection, plot.points, MOUSE.reach, pixel)[0];
  if (row === undefined) return aboutPlace(plot, plot.projection.place(pixel));
  const sentence = new PointFacts(plot).sentence(row);
  return hasTexts(plot) ? `${sentence} Its text: ${plot.points.values?.[row][0]}` : sentence;
}
