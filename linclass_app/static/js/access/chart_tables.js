// A Plotly figure as a summary and a table.

import { figure } from "../text/number_format.js";
import { capitalised, colourWords, spread } from "./words.js";

/** @import { Stage } from "../stage.js" */
/** @import { Spec } from "../types.js" */
/** @import { Table } from "./paged_table.js" */

const SURFACE_NODES = 7;

/** @type {(layout: Spec) => Spec[]} */
function axesOf(layout) {
  const names = layout.scene ? ["xaxis", "yaxis", "zaxis"] : ["xaxis", "yaxis"];
  return names.map((name) => ({ title: { text: name[0] }, ...(layout.scene ?? layout)[name] }));
}

/** @type {(axis: Spec, value: number) => string} As the axis labels it. */
function written({ tickvals, ticktext }, value) {
  if (!ticktext) return figure(value, 4);
  const [below, above] = [Math.floor(value), Math.ceil(value)].map((tick) => ticktext[tickvals.indexOf(tick)]);
  return below === above ? below : `between ${below} and ${above}`;
}

/** @type {(trace: Spec) => number[][]} */
function placesOf({ type, x, y, z }) {
  /** @type {(grid: number[][]) => number[]} */
  const nodes = (grid) => spread(grid, SURFACE_NODES).flatMap((row) => spread(row, SURFACE_NODES));
  /** @type {number[][]} */
  const columns = type === "surface" ? [x, y, z].map(nodes) : [x, y, z].filter(Boolean);
  return columns[0].map((_, i) => columns.map((column) => column[i])).filter((place) => place.every(Number.isFinite));
}

/** @type {(stage: Stage, trace: Spec) => string} */
function nameOf(stage, { name, type, mode, fill, fillcolor, line, marker }) {
  let kind = mode === "markers" ? "point" : "line";
  if (fill) kind = "edge of band";
  if (type === "bar" || type === "surface") kind = type;
  const look = [line?.dash === "dot" && "dotted", colourWords(stage, line?.color ?? marker?.color ?? fillcolor), kind];
  const shape = look.filter(Boolean).join(" ");
  return name ? `${name}: ${shape}` : shape;
}

/** @type {(stage: Stage, spec: Spec) => Table[]} */
export function chartTables(stage, { traces, layout }) {
  const axes = axesOf(layout);
  const rows = traces.flatMap((/** @type {Spec} */ trace) => {
    const name = nameOf(stage, trace);
    return placesOf(trace).map((place) => [name, ...place.map((value, j) => written(axes[j], value))]);
  });
  for (const { x0, label } of layout.shapes ?? [])
    rows.push([`${label?.text || "Chosen value"}: upright line`, written(axes[0], x0), ""]);
  const head = ["What", ...axes.map(({ title }) => title.text)];
  return [{ caption: "Values", head, length: rows.length, row: (row) => rows[row] }];
}

/** @type {(spec: Spec) => string} Where each named curve is lowest and highest. */
export function extremes({ traces, layout }) {
  const [across, up] = axesOf(layout);
  /** @param {number[]} place */
  const at = ([x, y]) => `${written(up, y)} at ${written(across, x)}`;
  const sentences = traces.flatMap((/** @type {Spec} */ trace) => {
    const places = trace.name && !trace.z ? placesOf(trace).sort((a, b) => a[1] - b[1]) : [];
    const [lowest, highest] = [places[0], places[places.length - 1]];
    if (!lowest || lowest[1] === highest[1]) return [];
    return `${capitalised(trace.name)}: lowest ${at(lowest)}, highest ${at(highest)}.`;
  });
  return sentences.join(" ");
}
