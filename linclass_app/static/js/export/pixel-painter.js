// A figure's drawing operations on a canvas. svg-painter.js has the same ones.

import { CanvasPainter } from "../plot/painter.js";
import { fontOf } from "./type.js";

/** @import { Area, Drawing, Face, Figure, Ink } from "./types.js" */

export class PixelPainter extends CanvasPainter {
  #context;

  /**
   * Size the canvas, and cover it with paper.
   * @param {Figure} figure
   * @param {HTMLCanvasElement} canvas
   * @param {number} columns The width in pixels.
   */
  constructor({ theme, width, height }, canvas, columns) {
    super(theme, canvas, width, height, columns / width);
    this.#context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    this.patch(
      { left: 0, top: 0, width: width + 1, height: height + 1 },
      { colour: theme.colour("paper"), opacity: 1 },
    );
  }

  /** @type {(words: string, x: number, baseline: number, face: Face, ink: Ink) => void} */
  lettering(words, x, baseline, face, ink) {
    Object.assign(this.#dipped(ink), { font: fontOf(face) }).fillText(words, x, baseline);
  }

  /** @type {(area: Area, ink: Ink) => void} */
  patch({ left, top, width, height }, ink) {
    this.#dipped(ink).fillRect(left, top, width, height);
  }

  /** @type {(drawing: Drawing, area: Area) => void} */
  drawing({ image }, { left, top, width, height }) {
    this.#context.globalAlpha = 1;
    this.#context.drawImage(image, left, top, width, height);
  }

  /** @type {(x: number, y: number, draw: () => void) => void} */
  shifted(x, y, draw) {
    this.#context.save();
    this.#context.translate(x, y);
    draw();
    this.#context.restore();
  }

  /** @param {Ink} ink */
  #dipped({ colour, opacity }) {
    return Object.assign(this.#context, { fillStyle: colour, globalAlpha: opacity });
  }
}
