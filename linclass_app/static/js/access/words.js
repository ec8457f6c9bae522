// Places, classes and counts, in plain words.

import { figure } from "../text/number_format.js";

/** @import { Plot } from "../plot/plot.js" */
/** @import { Stage } from "../stage.js" */

/** @type {(stage: Stage, label: number) => string} */
export const className = ({ session }, label) => session.document?.classes[label] ?? String(label + 1);

/** @type {(number: number, noun: string) => string} "no mistakes", "one mistake", "12 mistakes". */
export function counted(number, noun) {
  if (number === 1) return `one ${noun}`;
  return `${number ? number.toLocaleString("en") : "no"} ${noun}s`;
}

/** @type {(plot: Plot) => boolean} Whether it is a board whose points have one coordinate. */
export const hasOneFeature = ({ spec, stage }) => Boolean(spec.editable && stage.session.document?.one_feature);

/** @type {(plot: Plot) => string[]} */
export const axisNames = ({ spec }) => [spec.axes?.[0] || "across", spec.axes?.[1] || "up"];

/**
 * A place that was read from the drawing, with no more digits than the eye could read there.
 * @type {(plot: Plot, place: number[]) => string[]}
 */
export function coordinates({ projection }, place) {
  return place.map((value, axis) => {
    const decimals = Math.max(0, Math.min(100, Math.ceil(-Math.log10(projection.units[axis]))));
    return figure(Number(value.toFixed(decimals)), 15);
  });
}

/** @type {(parts: string[]) => string} */
export const bracketed = (parts) => (parts.length > 1 ? `(${parts.join(", ")})` : parts[0]);

/** @type {(plot: Plot, place: number[]) => string} */
export const placeWords = (plot, place) => bracketed(coordinates(plot, place).slice(0, hasOneFeature(plot) ? 1 : 2));

/** @type {(words: string) => string} */
export const capitalised = (words) => words.charAt(0).toUpperCase() + words.slice(1);

/** @type {Record<string, string>} */
const COLOURS = { accent: "purple", good: "green", bad: "red", muted: "grey" };

/** @type {(stage: Stage, colour: unknown) => string} Nothing for the colour of ordinary text. */
export function colourWords(stage, colour) {
  const name = String(colour).replace("@", "");
  if (/^\d$/.test(name)) return `class ${className(stage, Number(name))}`;
  if (name.startsWith("series")) return `colour ${Number(name.slice(-1)) + 1}`;
  return COLOURS[name] ?? "";
}

/**
 * At most this many of the items, evenly spread, with the first and the last.
 * @template Item
 * @param {Item[]} items
 * @param {number} most
 */
export function spread(items, most) {
  if (items.length <= most) return items;
  return Array.from({ length: most }, (_, i) => items[Math.round((i * (items.length - 1)) / (most - 1))]);
}

/** @param {Element} element Its words, with each formula once. */
export function wordsIn(element) {
  const copy = /** @type {Element} */ (element.cloneNode(true));
  for (const twin of copy.querySelectorAll(".katex-mathml")) twin.remove();
  return copy.textContent ?? "";
}
