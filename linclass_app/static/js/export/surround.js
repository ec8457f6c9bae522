// The words around a figure's plots: a title above, and a legend and a caption beneath.

import { fitted, textWidth, wrapped } from "./type.js";

/** @import { Key } from "./legend.js" */
/** @import { Area, FigurePainter } from "./types.js" */
/** @typedef {{title: string, keys: Key[], caption: string}} Words */

export const MARGIN = 14;
const TITLE = { size: 18, line: 30 };
const KEY = { size: 14, line: 24, symbol: 26 };
const CAPTION = { size: 16, line: 21 };
// Of the figure's height.
const LARGEST_SHARE = 0.4;

export class Surround {
  /** What the type is multiplied by, so that many words still leave room for the plots. */
  #scale = 1;
  #words;
  #width;
  #rows;
  #lines;

  /**
   * @param {Words} words
   * @param {number} width The figure's.
   * @param {number} height
   */
  constructor(words, width, height = Infinity) {
    this.#words = words;
    this.#width = width;
    for (; ; this.#scale *= 0.9) {
      const room = (width - 2 * MARGIN) / this.#scale;
      this.#rows = inRows(words.keys, room);
      this.#lines = wrapped(words.caption, CAPTION.size, room);
      if (this.above + this.below <= LARGEST_SHARE * height) break;
    }
  }

  get above() {
    return MARGIN + (this.#words.title ? TITLE.line * this.#scale : 0);
  }

  get below() {
    const lines = this.#lines.length;
    return MARGIN + (this.#rows.length * KEY.line + (lines && lines + 0.3) * CAPTION.line) * this.#scale;
  }

  /**
   * The room that is left for the plots.
   * @param {number} height The figure's.
   * @param {number} zoom A figure that holds much is laid out this many times larger, and its surround with it.
   * @returns {Area}
   */
  inside(height, zoom = 1) {
    const [across, up] = [this.#width - 2 * MARGIN, height - this.above - this.below];
    return { left: MARGIN * zoom, top: this.above * zoom, width: across * zoom, height: up * zoom };
  }

  /** @type {(painter: FigurePainter, height: number, zoom?: number) => void} */
  paint(painter, height, zoom = 1) {
    const { title } = this.#words;
    const { left, top, width, height: up } = this.inside(height, zoom);
    const [middle, scale] = [left + width / 2, this.#scale * zoom];
    painter.text(title, middle, top - 0.6 * TITLE.line * scale, { size: fitted(title, TITLE.size * scale, width) });
    let y = top + up;
    for (const row of this.#rows) {
      const natural = row.reduce((sum, key) => sum + keyWidth(key), 0);
      const fit = Math.min(scale, width / natural);
      let x = middle - (natural * fit) / 2;
      y += KEY.line * scale;
      for (const key of row) {
        const level = y - 0.35 * KEY.line * scale;
        key.draw(painter, x + (KEY.symbol / 2) * fit, level, fit);
        painter.text(key.words, x + KEY.symbol * fit, level, { size: KEY.size * fit, align: "left" });
        x += keyWidth(key) * fit;
      }
    }
    this.#lines.forEach((line, i) =>
      painter.text(line, middle, y + (i + 0.9) * CAPTION.line * scale, { size: CAPTION.size * scale }),
    );
  }
}

/** @param {Key} key */
function keyWidth(key) {
  return 1.5 * KEY.symbol + textWidth(key.words, KEY.size);
}

/** @type {(keys: Key[], width: number) => Key[][]} */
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
