// Comparing what two tabs have of one deck, and putting their answers together.

import { isObject } from "../keeping/store.js";

/** @import { Spec } from "../types.js" */

/** @param {unknown} value The same text for equal values, in whatever order their keys came. */
const canonical = (value) =>
  JSON.stringify(value, (_, part) =>
    isObject(part) && !Array.isArray(part)
      ? Object.fromEntries(Object.entries(part).sort(([a], [b]) => (a < b ? -1 : 1)))
      : part,
  );

/** @param {Spec} value Return a short text that differs if the value does: its length, and its FNV-1a hash. */
export function digest(value) {
  const text = canonical(value);
  let hash = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return `${text.length}:${hash >>> 0}`;
}

/** @param {Spec} sheet As in a deck's own numbers, capitals and spacing do not matter. */
const studentOf = (sheet) => String(sheet?.student).toLowerCase().replace(/\s/g, "");

/**
 * @param {Spec[]} ours
 * @param {Spec[]} stored Unchecked.
 * @returns {Spec[]} Every student's sheet, with the answers of both. Our present student comes first.
 */
export function mergedSheets(ours, stored) {
  const others = new Set(stored);
  /** @param {(other: Spec) => boolean} isSame */
  const take = (isSame) => {
    const other = [...others].find(isSame);
    if (other) others.delete(other);
    return other;
  };
  const namesakes = ours.map((sheet) => take((other) => studentOf(other) === studentOf(sheet)));
  const merged = ours.map((sheet, i) => {
    // A deck without own numbers asks for the name last.
    const other = namesakes[i] ?? take((each) => !sheet.student || !each?.student);
    if (!other) return sheet;
    const answers = { ...other.answers };
    for (const [step, given] of Object.entries(sheet.answers)) {
      const known = answers[step];
      if (known?.edition !== given.edition || given.tries.length > known.tries?.length) answers[step] = given;
    }
    return { ...sheet, student: sheet.student || other.student, answers };
  });
  return [...merged, ...others];
}
