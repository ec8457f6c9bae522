// The steps of a run as a CSV file, made in the browser.

import { saveCsv } from "../browser/saving.js";
import { cellsOf, Columns } from "./columns.js";
import { whole } from "./words.js";

/** @import { Some } from "./columns.js" */
/** @import { Run } from "./run.js" */

/**
 * @param {Run} run
 * @returns {string} What the file lacks, if anything.
 */
export function downloadSteps(run) {
  const isThinned = run.lastUnthinnedRow < run.lastRow;
  saveCsv(stepsAsCsv(run), `${run.spec.method}-updates${isThinned ? "-thinned" : ""}.csv`);
  if (!isThinned) return "";
  return (
    `The file has ${whole(run.lastRow)} of the ${whole(run.steps)} steps: all up to step ${whole(run.lastUnthinnedRow)}, ` +
    "and then only some. For a table without gaps, open Worksheet, Steps, and copy it."
  );
}

/** @param {Run} run The server has made its `csvNames` safe for a spreadsheet. */
export function stepsAsCsv(run) {
  const all = new Columns(run, { ...run.spec.csvNames, score: "score before", index: String });
  const columns = worked(run, all);
  const rows = Array.from({ length: run.lastRow + 1 }, (_, row) => {
    const state = run.atRow(row);
    return [state.step, state.epoch, ...cellsOf(columns, state), ...state.weights.flat()];
  });
  const names = columns.flatMap(([some]) => some);
  const header = [run.spec.updates ? "update" : "step", "epoch", ...names, ...all.weights];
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
