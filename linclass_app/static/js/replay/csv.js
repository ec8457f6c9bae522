// The steps of a run as a CSV file, made in the browser.

import { make } from "../dom.js";

/** @import { Moment, Run } from "./run.js" */

/** @param {Run} run */
export function downloadSteps(run) {
  const rows = Array.from({ length: run.lastRow + 1 }, (_, row) => cells(run, run.atRow(row)));
  /** @param {string | number} cell */
  const written = (cell) => (typeof cell === "string" && cell ? `"${cell.replaceAll('"', '""')}"` : cell);
  const text = [header(run), ...rows].map((row) => `${row.map(written).join()}\r\n`).join("");
  // Without the byte-order mark, Excel assumes a legacy encoding.
  const href = URL.createObjectURL(new Blob(["\ufeff", text], { type: "text/csv" }));
  const thinned = run.lastUnthinnedRow < run.lastRow ? "-thinned" : "";
  make("a", { href, download: `${run.spec.method}-updates${thinned}.csv` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {Run} run The server has made its `csvNames` safe for a spreadsheet. */
function header({ spec, classes }) {
  const binary = classes.length === 2;
  const owners = binary ? [""] : classes.map((label) => `${spec.csvNames.classes[label]} `);
  const weights = owners.flatMap((owner) => [...spec.terms.keys()].map((j) => `${owner}w${j}`));
  if (!spec.updates) return ["step", "epoch", ...weights];
  const test = binary ? ["t", "score before"] : ["rival", "score before", "rival's score before"];
  return ["update", "epoch", "visit", ...spec.csvNames.axes, "class", ...test, ...weights];
}

/** @type {(run: Run, moment: Moment) => (string | number)[]} */
function cells({ spec, classes }, { step, epoch, weights, visit }) {
  const binary = classes.length === 2;
  if (!visit) return [step, epoch, ...Array(spec.updates ? (binary ? 6 : 7) : 0).fill(""), ...weights.flat()];
  const { number, place, own, rival, scores } = visit;
  /** @param {number} k */
  const name = (k) => spec.csvNames.classes[classes[k]];
  const test = binary ? [own ? 1 : -1, scores[0]] : [name(rival), scores[own], scores[rival]];
  return [step, epoch, number, ...place, name(own), ...test, ...weights.flat()];
}
