// The stage's plots as one figure: laid out as on screen, with their titles and a legend.

import { plots } from "../plot/plot.js";
import { session } from "../session.js";
import { theme } from "../theme.js";
import { SvgPainter, textWidth } from "./svg-painter.js";

/** @import { Plot } from "../plot/plot.js" */
/** @typedef {{words: string, draw: (painter: SvgPainter, x: number, y: number) => void}} Key */

const MARGIN = 14;
const TYPE_SIZE = 14;
const LINE = 24;
const SYMBOL = 26;

export function visiblePlots() {
  return [...plots.values()].filter((plot) => plot.element.isConnected && plot.size[0] > 0);
}

export function drawFigure() {
  const shown = visiblePlots();
  const boxes = shown.map((plot) => plot.element.getBoundingClientRect());
  const left = Math.min(...boxes.map((box) => box.left)) - MARGIN;
  const top = Math.min(...boxes.map((box) => box.top)) - MARGIN;
  const width = Math.ceil(Math.max(...boxes.map((box) => box.right)) - left + MARGIN);
  const bottom = Math.max(...boxes.map((box) => box.bottom)) - top;
  const rows = inRows([...classKeys(shown), ...seriesKeys(shown)], width - 2 * MARGIN);
  const line = LINE * theme.scale;
  const painter = new SvgPainter(width, Math.ceil(bottom + rows.length * line + MARGIN));
  painter.describe(shown.map((plot) => plot.spec.description).join(" "));

  for (const plot of shown) {
    const [title, paper] = [".lc-plot-title", ".lc-paper"].map(
      (part) => /** @type {HTMLElement} */ (plot.element.querySelector(part)),
    );
    const [heading, place] = [title, paper].map((part) => part.getBoundingClientRect());
    const words = wordsOf(title);
    const size = Math.min(TYPE_SIZE, (TYPE_SIZE * place.width) / textWidth(words, TYPE_SIZE));
    painter.text(words, place.left + place.width / 2 - left, heading.top + heading.height / 2 - top, { size });
    painter.shifted(place.left - left, place.top - top, () => plot.paint(painter));
  }
  rows.forEach((row, index) => {
    const y = bottom + (index + 0.7) * line;
    let x = (width - row.reduce((sum, key) => sum + keyWidth(key), 0)) / 2;
    for (const key of row) {
      key.draw(painter, x + (SYMBOL / 2) * theme.scale, y);
      painter.text(key.words, x + SYMBOL * theme.scale, y, { size: TYPE_SIZE, align: "left" });
      x += keyWidth(key);
    }
  });
  return painter;
}

/** @param {Element} element Its text, with each formula once: KaTeX holds it in three forms. */
function wordsOf(element) {
  const copy = /** @type {Element} */ (element.cloneNode(true));
  for (const hidden of copy.querySelectorAll(".katex-mathml")) hidden.remove();
  return copy.textContent?.trim() ?? "";
}

/**
 * @param {Plot[]} shown
 * @returns {Key[]}
 */
function classKeys(shown) {
  const boards = shown.filter((plot) => plot.spec.editable);
  if (!boards.length) return [];
  /** @type {(words: string, label: number | null, radius: number, hollow?: boolean) => Key} */
  const key = (words, label, radius, hollow) => ({
    words,
    draw: (painter, x, y) => painter.stamps([x, y], { label, radius: radius * theme.scale, hollow }),
  });
  const { label, held_out } = session.points;
  const keys = (session.document?.classes ?? []).flatMap((name, k) => (label.includes(k) ? [key(name, k, 6)] : []));
  if (held_out.includes(1)) keys.push(key("hollow: held out", label[held_out.indexOf(1)], 6, true));
  if (boards.some((board) => board.spec.wrong.length)) keys.push(key("ringed: misclassified", null, 9, true));
  return keys;
}

/**
 * Name the methods whose boundaries share a board, as the page does beside their swatches.
 * @param {Plot[]} shown
 * @returns {Key[]}
 */
function seriesKeys(shown) {
  const drawn = new Set(shown.flatMap((plot) => plot.spec.marks.map((/** @type {any} */ mark) => mark.colour)));
  const swatches = [...document.querySelectorAll(".lc-stage .lc-swatch")];
  return swatches.flatMap((swatch) => {
    const style = swatch.getAttribute("style") ?? "";
    const colour = /series\d/.exec(style)?.[0];
    const name = swatch.nextSibling?.textContent?.trim();
    if (!name || !drawn.delete(colour)) return [];
    const [reach, dashed] = [10 * theme.scale, style.includes("dashed")];
    /** @type {Key["draw"]} */
    const draw = (painter, x, y) => painter.shape([[x - reach, y, x + reach, y]], { colour, width: 2.5, dashed });
    return [{ words: name, draw }];
  });
}

/** @param {Key} key */
function keyWidth(key) {
  return 1.5 * SYMBOL * theme.scale + textWidth(key.words, TYPE_SIZE);
}

/**
 * @param {Key[]} keys
 * @param {number} width
 */
function inRows(keys, width) {
  /** @type {Key[][]} */
  const rows = [];
  let room = 0;
  for (const key of keys) {
    if (keyWidth(key) > room) {
      rows.push([]);
      room = width;
    }
    rows[rows.length - 1].push(key);
    room -= keyWidth(key);
  }
  return rows;
}
