// What a plot shows, and the mapping between its coordinates and pixels.

/** @import { Box, Place } from "../types.js" */

/** A window onto the plane, laid over a rectangle of pixels. */
export class Projection {
  /**
   * @param {Box} box What must be visible. With `equal` scales, one direction shows more.
   * @param {{left: number, top: number, width: number, height: number}} area
   * @param {boolean} equal
   */
  constructor([xmin, xmax, ymin, ymax], area, equal) {
    let units = [(xmax - xmin) / area.width, (ymax - ymin) / area.height];
    if (equal) units = units.map(() => Math.max(...units));
    const [halfWidth, halfHeight] = [(units[0] * area.width) / 2, (units[1] * area.height) / 2];
    const [x, y] = [(xmin + xmax) / 2, (ymin + ymax) / 2];
    this.area = area;
    /** Units of each axis in one pixel. */
    this.units = units;
    /** @type {Box} */
    this.window = [x - halfWidth, x + halfWidth, y - halfHeight, y + halfHeight];
  }

  /** @param {number} x */
  across(x) {
    return this.area.left + (x - this.window[0]) / this.units[0];
  }

  /** @param {number} y */
  down(y) {
    return this.area.top + (this.window[3] - y) / this.units[1];
  }

  /** @param {ArrayLike<number>} flat Places as x, y, x, y, … */
  pixels(flat) {
    return Array.from(flat, (value, i) => (i % 2 ? this.down(value) : this.across(value)));
  }

  /**
   * The place under a pixel, to a quarter of a pixel or better: further digits would only lengthen links.
   * @param {Place} pixel
   * @returns {Place}
   */
  place([across, down]) {
    /** @type {(value: number, unit: number) => number} */
    const rounded = (value, unit) =>
      Number(value.toFixed(Math.min(100, Math.max(0, Math.ceil(-Math.log10(unit / 2))))));
    return [
      rounded(this.window[0] + (across - this.area.left) * this.units[0], this.units[0]),
      rounded(this.window[3] - (down - this.area.top) * this.units[1], this.units[1]),
    ];
  }

  /**
   * The nearest pixel inside the area.
   * @param {Place} pixel
   * @param {number} [inset]
   * @returns {Place}
   */
  clamp([across, down], inset = 0) {
    const { left, top, width, height } = this.area;
    return [
      Math.min(Math.max(across, left + inset), left + width - inset),
      Math.min(Math.max(down, top + inset), top + height - inset),
    ];
  }
}

/** @type {(low: number, high: number, wantedLow: number, wantedHigh: number) => boolean} Along one axis. */
function willDo(low, high, wantedLow, wantedHigh) {
  const size = wantedHigh - wantedLow;
  // A wanted frame has more room than this at each end.
  const room = 0.05 * size;
  return low <= wantedLow + room && high >= wantedHigh - room && high - low < 1.5 * size;
}

/** The part of the plane that one or more plots show. Fires "change". */
export class Viewport extends EventTarget {
  /** @type {Box} */
  box = [0, 1, 0, 1];
  /** @type {Box | null} */
  #frame = null;
  #dataSet = "";
  #unchecked = false;

  get isFramed() {
    return this.#frame !== null;
  }

  /** Whether it has been zoomed or panned. */
  get isMoved() {
    return this.isFramed && this.box !== this.#frame;
  }

  /**
   * Zooming and panning last until the frame or the data set changes.
   * @param {Box} frame The server's suggestion.
   * @param {string} [dataSet] Its name. Several have the same frame.
   */
  suggest(frame, dataSet = "") {
    if (String(frame) === String(this.#frame) && dataSet === this.#dataSet) return;
    this.#dataSet = dataSet;
    this.#frame = this.box = frame;
    this.#unchecked = true;
  }

  /**
   * Follow the frame of a plane that turns. While it is the same view, a zoom stays, and so does a frame that will do.
   * @param {Box} frame The server's suggestion.
   * @param {string} view Its key.
   */
  follow(frame, view) {
    const old = this.#frame;
    if (!old || view !== this.#dataSet) return this.suggest(frame, view);
    if (this.isMoved) this.#frame = frame;
    else if (![0, 2].every((i) => willDo(old[i], old[i + 1], frame[i], frame[i + 1]))) this.suggest(frame, view);
  }

  /** Go back to the suggested frame. */
  reset() {
    if (this.isMoved && this.#frame) this.show(this.#frame);
  }

  /**
   * Widen a newly suggested frame, once, if it would hide points that the visitor placed while zoomed out.
   * @param {import("../types.js").Points} points
   * @param {Box} window What the frame shows on this screen.
   */
  reveal({ x, y }, [xmin, xmax, ymin, ymax]) {
    if (!this.#unchecked) return;
    this.#unchecked = false;
    if (x.every((_, i) => x[i] >= xmin && x[i] <= xmax && y[i] >= ymin && y[i] <= ymax)) return;
    this.fit({ x, y });
  }

  /**
   * Magnify by `factor` about the pixel `from`, and move that pixel to `to`.
   * @param {Projection} projection
   * @param {Place} from
   * @param {Place} to
   * @param {number} [factor]
   */
  transform({ window, units, area }, from, to, factor = 1) {
    const [across, down] = units.map((unit) => unit / factor);
    const xmin = window[0] + (from[0] - area.left) * units[0] - (to[0] - area.left) * across;
    const ymax = window[3] - (from[1] - area.top) * units[1] + (to[1] - area.top) * down;
    this.show([xmin, xmin + across * area.width, ymax - down * area.height, ymax]);
  }

  /** @param {{x: number[], y: number[]}} points */
  fit({ x, y }) {
    if (x.length < 2) return this.show(this.#frame ?? this.box);
    const [across, up] = [x, y].map((values, axis) => {
      const [low, high] = [Math.min(...values), Math.max(...values)];
      const room = 0.1 * (high - low || this.box[2 * axis + 1] - this.box[2 * axis]);
      return [low - room, high + room];
    });
    this.show([across[0], across[1], up[0], up[1]]);
  }

  /** @param {Box} box */
  show(box) {
    const reach = Math.max(...box.map(Math.abs));
    // Beyond these limits, doubles can no longer tell one pixel from the next.
    const usable = [0, 2].every((i) => box[i + 1] - box[i] > 1e-11 * Math.abs(box[i]) + 1e-60) && reach < 1e13;
    if (!usable) return;
    this.box = box;
    this.#unchecked = false;
    this.dispatchEvent(new Event("change"));
  }
}
