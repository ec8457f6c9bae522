// The steps of a run as a CSV file, made in the browser.

import { saveCsv } from "../browser/saving.js";
import { cellsOf, Columns } from "./columns.js";

/** @import { Some } from "./columns.js" */
/** @import { Run } from "./run.js" */

/** @param {Run} run */
export function downloadSteps(run) {
  const thinned = run.lastUnthinnedRow < run.lastRow ? "-thinned" : "";
  saveCsv(stepsAsCsv(run), `${run.spec.method}-updates${thinned}.csv`);
}

/** @param {Run} run The server has made its `csvNames` safe for a spreadsheet. */
export function stepsAsCsv(run) {
  const all = new Columns(run, { ...run.spec.csvNames, score: "score before", index: String });
  const columns = worked(run, all);
  const rows = Array.from({ length: run.lastRow + 1 }, (_, row) => {
    const moment = run.atRow(row);
    return [moment.step, moment.epoch, ...cellsOf(columns, moment), ...moment.weights.flat()];
  });
  const names = columns.flatMap(([some]) => some);
  const header = [run.spec.updates ? "update" : "step", "epoch", ...names, ...all.perWeight("w")];
  /** @param {string | number} cell */
  const written = (cell) => (typeof cell === "string" && cell ? `"${cell.replaceAll('"', '""')}"` : cell);
  return [header, ...rows].map((row) => `${row.map(written).join()}\r\n`).join("");
}

/** @type {(run: Run, all: Columns) => Some[]} */
function worked({ spec }, all) {
  const point = [all.coordinates, all.label];
  if (spec.updates) return [[["visit"], (_, { number }) => [number]], ...point, all.test];
  if (!spec.descent) return [];
  return [...point, ...all.responses, all.gradient("gradient"), ...all.matrices, ...all.direction, all.size];
}
