// A figure on screen, playing if it is an animation.

import { make } from "../browser/dom.js";
import { millisecondsOf } from "./files.js";
import { PixelPainter } from "./pixel-painter.js";

/** @import { Figure } from "./types.js" */

// Sharp in the dialog, and quick whatever the figure's size.
const LONGEST_SIDE = 1400;

export class Preview {
  #canvas = make("canvas", { role: "img", "aria-label": "Preview of the figure" });
  element = make("div", { class: "lc-figure-preview" }, this.#canvas);
  #timer = 0;

  /** @type {(figure: Figure, perSecond: number) => void} */
  show(figure, perSecond) {
    const { frames, pixels } = figure;
    const columns = pixels.width * Math.min(1, LONGEST_SIDE / Math.max(pixels.width, pixels.height));
    const plays = frames.length > 1 && !matchMedia("(prefers-reduced-motion)").matches;
    /** @param {number} frame */
    const draw = (frame) => {
      if (plays && this.element.isConnected) {
        this.#timer = setTimeout(draw, millisecondsOf(figure, frame, perSecond), (frame + 1) % frames.length);
      }
      frames[frame](new PixelPainter(figure, this.#canvas, columns));
    };
    this.stop();
    draw(plays ? 0 : frames.length - 1);
  }

  stop() {
    clearTimeout(this.#timer);
  }
}
