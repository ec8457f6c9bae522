// Measuring and wrapping a figure's words.

/** @import { Face } from "./types.js" */

// The page's own font is not there when the file is opened elsewhere.
export const FONT = "Helvetica, Arial, sans-serif";
const ruler = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));

/** @param {Face} face */
export const fontOf = ({ slant, weight, size, family }) => `${slant} ${weight} ${size}px ${family}`;

/** @type {(words: string, size: number) => number} */
export function textWidth(words, size) {
  ruler.font = `${size}px ${FONT}`;
  return ruler.measureText(words).width;
}

/** @param {Face} face Return the share of a line's height that is above its baseline. */
export function ascent(face) {
  // Browsers round these measures, which matters less in large type.
  ruler.font = fontOf({ ...face, size: 200 });
  const { fontBoundingBoxAscent: above, fontBoundingBoxDescent: below } = ruler.measureText("x");
  return above / (above + below) || 0.8;
}

/** @type {(words: string, size: number, width: number) => number} The largest type, up to `size`, that fits. */
export function fitted(words, size, width) {
  return Math.min(size, (size * width) / textWidth(words, size));
}

/** @type {(words: string, size: number, width: number) => string[]} Only a word longer than a line is broken. */
export function wrapped(words, size, width) {
  const pieces = (words.match(/\S+\s*/g) ?? []).flatMap((word) => (textWidth(word, size) > width ? [...word] : word));
  /** @type {string[]} */
  const lines = [];
  for (const piece of pieces) {
    if (lines.length && textWidth(lines.at(-1) + piece.trimEnd(), size) <= width) lines[lines.length - 1] += piece;
    else lines.push(piece);
  }
  return lines.map((line) => line.trim().replace(/\s+/g, " "));
}

/** @param {Element} element Return its text, with each formula once: KaTeX holds it in three forms. */
export function wordsOf(element) {
  const copy = /** @type {Element} */ (element.cloneNode(true));
  for (const hidden of copy.querySelectorAll(".katex-mathml")) hidden.remove();
  return copy.textContent?.trim() ?? "";
}
