// The few drawing operations that a plot needs, on a canvas. All coordinates are CSS pixels.

import { SHAPES } from "./shapes.js";

/** @import { Theme } from "../theme.js" */
/** @import { Colour } from "../types.js" */

/**
 * @typedef {object} Style
 * @property {Colour} [colour]
 * @property {number} [width] Of the outline; 0 for none.
 * @property {number} [opacity] Of the outline.
 * @property {number} [fill] The opacity of the inside.
 * @property {boolean} [hatched]
 * @property {boolean} [dashed]
 * @property {boolean} [closed]
 *
 * @typedef {object} TextStyle
 * @property {Colour} [colour]
 * @property {number} [size]
 * @property {"left" | "center" | "right"} [align]
 * @property {boolean} [upright] Turned to read from the bottom up.
 * @property {boolean} [strong] Bold, with a halo that lifts it off what lies beneath.
 *
 * @typedef {{label: number | null, radius: number, hollow?: boolean, opacity?: number, colour?: Colour}} Stamp
 *   A class's marker, or a ring for the label null.
 * @typedef {Pick<CanvasPainter, "theme" | "shape" | "stamps" | "text" | "image" | "clipped">} Painter
 */

/**
 * Draw one stamp at the origin.
 * @param {Pick<Painter, "theme" | "shape">} painter
 * @param {Stamp} stamp
 */
export function drawStamp(painter, { label, radius, hollow, colour }) {
  const outline = [SHAPES[label === null ? 0 : painter.theme.styleOf(label)[0]].map((part) => part * radius)];
  if (label === null) {
    painter.shape(outline, { colour, closed: true, width: hollow ? 1.3 : 0, fill: hollow ? 0 : 1 });
  } else if (hollow) {
    painter.shape(outline, { colour: "paper", fill: 0.85, width: 0 });
    painter.shape(outline, { colour: label, closed: true, width: radius / painter.theme.scale / 3 });
  } else {
    painter.shape(outline, { colour: "paper", closed: true, width: 1.6, opacity: 0.9 });
    painter.shape(outline, { colour: label, fill: 1, width: 0 });
  }
}

export class CanvasPainter {
  #context;
  #density;

  /**
   * Size and clear the canvas.
   * @param {Theme} theme
   * @param {HTMLCanvasElement | OffscreenCanvas} canvas
   * @param {number} width
   * @param {number} height
   * @param {number} [density] Device pixels in a CSS pixel.
   * @param {{left: number, top: number}} [sheet] Makes the canvas an opaque sheet of paper with its corner here.
   */
  constructor(theme, canvas, width, height, density = window.devicePixelRatio, sheet = undefined) {
    const [columns, rows] = [width, height].map((size) => Math.round(size * density));
    if (canvas.width !== columns || canvas.height !== rows) Object.assign(canvas, { width: columns, height: rows });
    this.theme = theme;
    this.#density = density;
    this.#context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: !sheet }));
    // Safari before 17.2 has no reset(). Each operation below sets the rest of the state that it needs.
    this.#context.resetTransform();
    this.#context.globalAlpha = 1;
    this.#context.clearRect(0, 0, columns, rows);
    if (sheet) {
      this.#context.fillStyle = theme.colour("paper");
      this.#context.fillRect(0, 0, columns, rows);
    }
    this.#context.setTransform(density, 0, 0, density, -density * (sheet?.left ?? 0), -density * (sheet?.top ?? 0));
    this.#context.lineJoin = "round";
  }

  /**
   * @param {number[][]} paths Each as x, y, x, y, …
   * @param {Style} style
   */
  shape(paths, { colour = "ink", width = 1.5, opacity = 1, fill = 0, hatched, dashed, closed }) {
    const { theme } = this;
    const context = this.#context;
    context.beginPath();
    for (const path of paths) {
      context.moveTo(path[0], path[1]);
      for (let i = 2; i < path.length; i += 2) context.lineTo(path[i], path[i + 1]);
      if (closed) context.lineTo(path[0], path[1]);
    }
    if (fill) {
      context.globalAlpha = fill;
      context.fillStyle = hatched ? this.#hatching(colour) : theme.colour(colour);
      context.fill("evenodd");
    }
    if (width) {
      context.globalAlpha = opacity;
      context.strokeStyle = theme.colour(colour);
      context.lineWidth = width * theme.scale;
      context.setLineDash(dashed ? [6 * theme.scale, 5 * theme.scale] : []);
      context.stroke();
    }
  }

  /**
   * Copying a ready-made sprite is several times faster than drawing a marker's outline.
   * @param {number[]} pixels As x, y, x, y, …
   * @param {Stamp} stamp
   */
  stamps(pixels, stamp) {
    const context = this.#context;
    const density = this.#density;
    const sprite = this.#sprite(stamp);
    const { e, f } = context.getTransform();
    const [left, top] = [e - sprite.width / 2, f - sprite.width / 2];
    context.save();
    context.resetTransform();
    context.globalAlpha = stamp.opacity ?? 1;
    for (let i = 0; i < pixels.length; i += 2) {
      context.drawImage(sprite, Math.round(pixels[i] * density + left), Math.round(pixels[i + 1] * density + top));
    }
    context.restore();
  }

  /**
   * @param {string} words
   * @param {number} x
   * @param {number} y The middle of the line.
   * @param {TextStyle} style
   */
  text(words, x, y, { colour = "ink", size = 12, align = "center", upright, strong }) {
    const { theme } = this;
    const context = this.#context;
    context.save();
    context.translate(x, y);
    if (upright) context.rotate(-Math.PI / 2);
    context.font = `${strong ? 600 : 400} ${size * theme.scale}px ${theme.font}`;
    Object.assign(context, { globalAlpha: 1, textAlign: align, textBaseline: "middle", lineWidth: 4 * theme.scale });
    Object.assign(context, { fillStyle: theme.colour(colour), strokeStyle: theme.colour("paper") });
    context.setLineDash([]);
    if (strong) context.strokeText(words, 0, 0);
    context.fillText(words, 0, 0);
    context.restore();
  }

  /**
   * @param {HTMLCanvasElement} image
   * @param {number[]} corners left, top, right, bottom
   */
  image(image, [left, top, right, bottom]) {
    this.#context.globalAlpha = 1;
    this.#context.drawImage(image, left, top, right - left, bottom - top);
  }

  /**
   * @param {{left: number, top: number, width: number, height: number}} area
   * @param {() => void} draw
   */
  clipped({ left, top, width, height }, draw) {
    this.#context.save();
    this.#context.beginPath();
    this.#context.rect(left, top, width, height);
    this.#context.clip();
    draw();
    this.#context.restore();
  }

  /** @param {Stamp} stamp */
  #sprite(stamp) {
    return this.#cached(
      [stamp.label, stamp.radius, stamp.hollow, stamp.colour].join(),
      (stamp.label === null ? 2 : 3) * stamp.radius + 3 * this.theme.scale,
      (painter, size) => {
        painter.#context.translate(size / 2, size / 2);
        drawStamp(painter, stamp);
      },
    );
  }

  /** @param {Colour} colour */
  #hatching(colour) {
    const tile = this.#cached(`hatching ${colour}`, 8 * this.theme.scale, (painter, size) => {
      const stripes = [-size, 0, size].map((shift) => [shift - size, 2 * size, shift + 2 * size, -size]);
      painter.shape(stripes, { colour, width: 1.2 });
    });
    const pattern = /** @type {CanvasPattern} */ (this.#context.createPattern(tile, "repeat"));
    pattern.setTransform(new DOMMatrix().scale(1 / this.#density));
    return pattern;
  }

  /**
   * @param {string} name
   * @param {number} size
   * @param {(painter: CanvasPainter, size: number) => void} draw
   */
  #cached(name, size, draw) {
    const key = `${name} ${this.#density}`;
    let sprite = this.theme.sprites.get(key);
    if (!sprite) {
      const whole = Math.ceil(size * this.#density) / this.#density;
      const canvas = new OffscreenCanvas(1, 1);
      draw(new CanvasPainter(this.theme, canvas, whole, whole, this.#density), whole);
      this.theme.sprites.set(key, (sprite = canvas.transferToImageBitmap()));
    }
    return sprite;
  }
}
