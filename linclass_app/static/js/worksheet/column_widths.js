// The widths of the columns of results. Each row is a grid of its own, so the browser cannot size them.

import { figure, probability } from "../text/number_format.js";

const DIGITS = 4;
const NARROWEST = 6;

/** @type {(value: number, isShare: boolean) => string} A probability that is short of 1 never reads 1. */
export function writtenResult(value, isShare) {
  const usual = figure(value, DIGITS);
  return isShare && usual === "1" && value < 1 ? probability(value) : usual;
}

export class ColumnWidths {
  /** @type {Map<string, number>} In characters, by name. They never shrink, so that nothing shakes during a drag. */
  #widths = new Map();

  /**
   * @param {import("../types.js").Spec[]} columns
   * @returns {string} The properties that css/worksheet.css reads.
   */
  styleFor(columns) {
    const widths = columns.map(({ name, values, isShare }) => {
      const numbers = Array.from(values, (/** @type {number | null} */ value) => writtenResult(value ?? NaN, isShare));
      const needed = Math.max(name.length + 0.5, ...numbers.map(({ length }) => length + 1));
      const width = Math.max(needed, this.#widths.get(name) ?? NARROWEST);
      this.#widths.set(name, width);
      return width;
    });
    if (!widths.length) return "";
    const tracks = widths.map((width) => `minmax(${width}ch, 1fr)`).join(" ");
    return `--lc-result-columns: ${tracks}; --lc-results-width: ${widths.reduce((sum, width) => sum + width)}ch`;
  }
}
