// What a figure's markers and lines stand for.

/** @import { Style } from "../plot/painter.js" */
/** @import { Stage } from "../stage.js" */
/** @import { Spec } from "../types.js" */
/** @import { FigurePainter } from "./types.js" */
/** @typedef {{words: string, draw: (painter: FigurePainter, x: number, y: number, zoom: number) => void}} Key */

/** @type {(words: string, label: number | null, radius: number, hollow?: boolean) => Key} */
function markerKey(words, label, radius, hollow) {
  return { words, draw: (painter, x, y, zoom) => painter.stamps([x, y], { label, radius: radius * zoom, hollow }) };
}

/** @type {(words: string, style: Style) => Key} */
export function lineKey(words, style) {
  return {
    words,
    draw: (painter, x, y, zoom) => painter.shape([[x - 10 * zoom, y, x + 10 * zoom, y]], { width: 2.5, ...style }),
  };
}

/** @type {(stage: Stage, specs: Spec[]) => Key[]} */
export function classKeys({ session }, specs) {
  const boards = specs.filter((spec) => spec.editable);
  if (!boards.length) return [];
  const { label, held_out } = session.points;
  const names = session.document?.classes ?? [];
  const keys = names.flatMap((name, k) => (label.includes(k) ? [markerKey(name, k, 6)] : []));
  if (held_out.includes(1) && !boards[0].solid)
    keys.push(markerKey("hollow: test set", label[held_out.indexOf(1)], 6, true));
  if (boards.some((board) => board.wrong?.length)) keys.push(markerKey("ringed: misclassified", null, 9, true));
  return keys;
}

/** @param {Element} swatch One in the page's words. */
export function penOf(swatch) {
  const style = swatch.getAttribute("style") ?? "";
  return { colour: /series\d/.exec(style)?.[0], dashed: style.includes("dashed") };
}

/** @type {(stage: Stage, specs: Spec[]) => Key[]} Name the lines that share a board, as the page does. */
export function seriesKeys(stage, specs) {
  const drawn = new Set(specs.flatMap((spec) => spec.marks.map((/** @type {Spec} */ mark) => mark.colour)));
  return [...stage.element.querySelectorAll(".lc-swatch")].flatMap((swatch) => {
    const [pen, name] = [penOf(swatch), swatch.nextSibling?.textContent?.trim()];
    return name && drawn.delete(pen.colour) ? [lineKey(name, pen)] : [];
  });
}
