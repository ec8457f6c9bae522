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

/** @param {Spec} sheet The name that gave its numbers, where capitals and spacing do not matter. */
const studentOf = (sheet) =>
  String(sheet?.dealt_to || sheet?.student)
    .toLowerCase()
    .replace(/\s/g, "");

/** @type {(a: Spec, b: Spec) => boolean} Two students may have one name, but then each has a secret word. */
const isOneStudent = (a, b) => studentOf(a) === studentOf(b) && (!a.lock || !b?.lock || a.lock === b.lock);

/** @param {Spec} sheet It stands first after one student has left, until the next gives a name. */
const isBlank = (sheet) => !sheet?.student && !Object.keys(sheet?.answers ?? {}).length;

/**
 * @param {Spec[]} ours
 * @param {Spec[]} stored Unchecked.
 * @returns {Spec[]} Every student's sheet, with the answers of both. Our present student comes first.
 */
export function mergedSheets(ours, stored) {
  const others = new Set(stored.filter((sheet) => !isBlank(sheet)));
  /** @param {(other: Spec) => boolean} isSame */
  const take = (isSame) => {
    const other = [...others].find(isSame);
    if (other) others.delete(other);
    return other;
  };
  const namesakes = ours.map((sheet) => take((other) => isOneStudent(sheet, other)));
  const merged = ours.map((sheet, i) => {
    if (isBlank(sheet)) return sheet;
    // A deck without own numbers asks for the name last.
    const other = namesakes[i] ?? take((each) => !sheet.student || !each?.student);
    return other ? mergedSheet(sheet, other) : sheet;
  });
  return [...merged, ...others];
}

/** @type {(ours: Spec, other: Spec) => Spec} */
function mergedSheet(ours, other) {
  if (other.handed_in) return other;
  if (ours.handed_in) return ours;
  // After Start over the numbers differ, so the answers do not go together.
  const [restarts, otherRestarts] = [ours.restarts ?? 0, other.restarts ?? 0];
  if (restarts !== otherRestarts) return restarts > otherRestarts ? ours : other;
  const answers = { ...other.answers };
  for (const [step, given] of Object.entries(ours.answers)) {
    const known = answers[step];
    const isNewer = ours.for_marks || known?.edition !== given.edition || given.tries.length > known.tries?.length;
    if (isNewer) answers[step] = given;
  }
  const merged = { ...other, ...ours, student: ours.student || other.student, answers };
  if (other.lock) Object.assign(merged, { version: other.version, lock: other.lock });
  return merged;
}
