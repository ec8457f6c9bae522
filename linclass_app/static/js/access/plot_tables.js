// A plot on a canvas as tables: its points, its marks, and its background.

import { labelAt } from "../plot/fields.js";
import { hasTexts } from "../plot/tools.js";
import { boundaries, namedShapes } from "./mark_facts.js";
import { PICKED, PointFacts, SUPPORT_VECTOR, hasRegions, regionAt } from "./point_facts.js";
import { axisNames, bracketed, capitalised, className, coordinates } from "./words.js";

/** @import { Plot } from "../plot/plot.js" */
/** @import { Place, Spec } from "../types.js" */
/** @import { Cell, Table } from "./paged_table.js" */

const GRID_SIZE = 7;

/** @type {(plot: Plot) => Table} */
function pointTable(plot) {
  const [facts, { spec, stage }] = [new PointFacts(plot), plot];
  const { id } = facts.points;
  const measure = id.length ? facts.region(0).measure : undefined;
  const hasPredictions = Boolean(spec.wrong || (hasRegions(spec) && !spec.view));
  /** @type {(row: number) => Cell} */
  const tick = (row) => ({
    label: `Pick point ${row + 1}`,
    isTicked: facts.is(row, PICKED),
    toggle: (outcome) => stage.session.edit({ kind: "act", name: spec.pick, value: id[row] }, outcome),
  });
  /** @type {[string, (row: number) => Cell][]} */
  const columns = [
    ["Point", (row) => String(row + 1)],
    ...facts.axes.map((/** @type {string} */ name, /** @type {number} */ j) => [
      name,
      (/** @type {number} */ row) => facts.place(row)[j],
    ]),
    ["Class", (row) => facts.trueClass(row)],
  ];
  if (hasTexts(plot)) columns.splice(1, 0, ["Text", (row) => String(facts.points.values?.[row][0])]);
  if (hasPredictions) columns.push(["Prediction", (row) => facts.prediction(row)]);
  if (measure) columns.push([capitalised(measure), (row) => facts.region(row).value ?? ""]);
  columns.push(["Notes", (row) => facts.notes(row).join(", ")]);
  if (spec.pick) columns.push(["Pick", tick]);
  return {
    caption: "Points",
    head: columns.map(([name]) => name),
    length: id.length,
    row: (row) => columns.map(([, cell]) => cell(row)),
  };
}

/** @type {(plot: Plot) => Table} */
function markTable(plot) {
  const { field, marks } = plot.spec;
  // The table of points has their numbers, and the marks that lie only on points.
  const apart = marks.filter((/** @type {Spec} */ mark) => !(mark.part || mark.ids || mark.meaning === SUPPORT_VECTOR));
  const edges = hasRegions(plot.spec) ? boundaries(plot, field) : [];
  const shapes = [
    ...edges.map(({ kind, places }) => ({ name: kind, places })),
    ...namedShapes(plot, apart),
    ...namedShapes(plot, plot.followingMarks).map((each) => ({ ...each, name: `at this step: ${each.name}` })),
  ];
  /** @param {number[][]} places */
  const written = (places) => places.map((place) => bracketed(coordinates(plot, place))).join(" to ");
  return {
    caption: "Lines and marks",
    head: ["What", `Where ${bracketed(axisNames(plot))}`],
    length: shapes.length,
    row: (row) => [shapes[row].name, written(shapes[row].places)],
  };
}

/** @type {(plot: Plot) => Table} The background at the middle of each cell of a grid, from the top left. */
function backgroundTable(plot) {
  const { field } = plot.spec;
  const [left, right, bottom, top] = plot.projection.window;
  /** @type {(from: number, to: number) => number[]} */
  const stops = (from, to) => Array.from({ length: GRID_SIZE }, (_, i) => from + ((to - from) * (i + 0.5)) / GRID_SIZE);
  const [xs, ys, [across, up]] = [stops(left, right), stops(top, bottom), axisNames(plot)];
  /** @param {Place} place */
  function cell(place) {
    if (field.kind === "levels") return String((labelAt(field, place) ?? field.levels.length) + 1);
    const { label } = regionAt(plot, place);
    return label === undefined ? "none" : className(plot.stage, label);
  }
  return {
    caption: field.kind === "levels" ? "Contour bands, where 1 is the lowest" : "Regions: the prediction at each place",
    head: [`${up} by ${across}`, ...xs.map((x) => coordinates(plot, [x])[0])],
    length: GRID_SIZE,
    row: (row) => [coordinates(plot, [0, ys[row]])[1], ...xs.map((x) => cell([x, ys[row]]))],
  };
}

/** @type {(plot: Plot) => Table[]} */
export function plotTables(plot) {
  const { editable, field } = plot.spec;
  return [...(editable ? [pointTable(plot)] : []), markTable(plot), ...(field ? [backgroundTable(plot)] : [])];
}
