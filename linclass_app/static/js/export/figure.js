// The stage's plots as one figure, with a title line, their own titles and a legend.

import { plottingArea } from "../plot/axes.js";
import { plots } from "../plot/plot.js";
import { Projection } from "../plot/viewport.js";
import { whole } from "../replay/words.js";
import { session } from "../session.js";
import { theme } from "../theme.js";
import { layOut } from "./layout.js";
import { SvgPainter, textWidth } from "./svg-painter.js";

/** @import { Plot } from "../plot/plot.js" */
/** @typedef {{words: string, draw: (painter: SvgPainter, x: number, y: number) => void}} Key */

const MARGIN = 14;
const TYPE_SIZE = 14;
const TITLE_SIZE = 18;
const LINE = 24;
const SYMBOL = 26;

export function visiblePlots() {
  return [...plots.values()].filter((plot) => plot.element.isConnected && plot.size[0] > 0);
}

/** @param {string} subject Names the classifier, where the stage does not. */
export function drawFigure(subject) {
  const shown = visiblePlots();
  const layout = layOut(shown);
  const line = LINE * theme.scale;
  const title = titleOf(subject, shown);
  const top = MARGIN + (title ? 1.25 * line : 0);
  const [width, bottom] = [Math.ceil(layout.width + 2 * MARGIN), top + layout.height];
  const rows = inRows([...classKeys(shown), ...seriesKeys(shown)], layout.width);
  const painter = new SvgPainter(width, Math.ceil(bottom + rows.length * line + MARGIN));
  painter.describe(shown.map((plot) => plot.spec.description).join(" "));

  painter.text(title, width / 2, MARGIN + line / 2, { size: fitted(title, TITLE_SIZE, layout.width) });
  for (const slot of layout.slots) painter.shifted(MARGIN + slot.left, top + slot.top, () => drawPlot(painter, slot));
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

/**
 * The stage's headings, and the step that a replay is on.
 * @param {string} subject
 * @param {Plot[]} shown
 */
function titleOf(subject, shown) {
  const headings = [...document.querySelectorAll(".lc-stage :is(h1, h2)")];
  const parts = [subject, ...headings.map(wordsOf)];
  const replayed = shown.find((plot) => plot.spec.steps)?.spec;
  const stepIsNamed = headings.some((heading) => heading.matches(".lc-headline"));
  if (replayed && !stepIsNamed) parts.push(`Step ${whole(replayed.step)} of ${whole(replayed.steps)}`);
  return [...new Set(parts)].filter(Boolean).join(" · ");
}

/**
 * The largest type, up to `size`, in which the words fit the width.
 * @param {string} words
 * @param {number} size
 * @param {number} width
 */
function fitted(words, size, width) {
  return Math.min(size, (size * width) / textWidth(words, size));
}

/**
 * @param {SvgPainter} painter
 * @param {import("./layout.js").Slot} slot
 */
function drawPlot(painter, { plot, left, top, right, bottom }) {
  const [title, paper] = [".lc-plot-title", ".lc-paper"].map(
    (part) => /** @type {HTMLElement} */ (plot.element.querySelector(part)),
  );
  const [box, heading, place] = [plot.element, title, paper].map((part) => part.getBoundingClientRect());
  const [width, height] = [plot.size[0] + right - left - box.width, plot.size[1] + bottom - top - box.height];
  const [x, words] = [place.left - box.left, wordsOf(title)];
  const size = fitted(words, TYPE_SIZE, width);
  painter.text(words, x + width / 2, heading.top + heading.height / 2 - box.top, { size });
  const onScreen = plot.projection;
  plot.projection = new Projection(plot.viewport.box, plottingArea(width, height, plot.spec.axes), plot.spec.equal);
  try {
    painter.shifted(x, place.top - box.top, () => plot.paint(painter));
  } finally {
    plot.projection = onScreen;
  }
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
