// Where a label goes: as near as it can to the place that it was given, without hiding a point or another label.

/** @import { Place, Points, Spec } from "../types.js" */
/** @import { Painter } from "./painter.js" */
/** @import { Projection } from "./viewport.js" */
/** @typedef {{x: number, y: number, halfWidth: number, halfHeight: number}} Box */

// In pixels, before the theme's scale.
const TYPE_SIZE = 14;
const POINT_RADIUS = 7;
const FARTHEST_MOVE = 36;
// Hiding one point is as bad as touching this many labels.
const POINT_COST = 10;

/** @type {Place[]} The moves to try, the shortest first. */
const MOVES = [[0, 0]];
for (let distance = 3; distance <= FARTHEST_MOVE; distance += 3) {
  for (let turn = 0; turn < 12; turn++) {
    const angle = (turn * Math.PI) / 6;
    MOVES.push([distance * Math.sin(angle), -distance * Math.cos(angle)]);
  }
}

/** @type {(boxes: Box[], box: Box, room?: number) => Box[]} Those that come within `room` of `box`. */
function touching(boxes, box, room = 0) {
  return boxes.filter(
    (other) =>
      Math.abs(other.x - box.x) < other.halfWidth + box.halfWidth + room &&
      Math.abs(other.y - box.y) < other.halfHeight + box.halfHeight + room,
  );
}

/** The labels of one drawing of a plot. */
export class Labels {
  #painter;
  #projection;
  #marks;
  #scene;
  /** @type {Box[] | undefined} Found for the first label, since most drawings of a drag have none. */
  #points;
  /** @type {Box[]} */
  #drawn = [];

  /**
   * @param {Painter} painter
   * @param {Projection} projection
   * @param {Spec[]} marks Their markers count as points.
   * @param {Points} [scene] The points of a board.
   */
  constructor(painter, projection, marks, scene) {
    this.#painter = painter;
    this.#projection = projection;
    this.#marks = marks;
    this.#scene = scene;
  }

  #pointBoxes() {
    const [projection, scene] = [this.#projection, this.#scene];
    /** @type {Place[]} */
    const places = this.#marks.filter((mark) => mark.type === "markers").flatMap((mark) => mark.places);
    scene?.x.forEach((x, i) => places.push([x, scene.y[i]]));
    const radius = POINT_RADIUS * this.#painter.theme.scale;
    return places.map(([x, y]) => ({
      x: projection.across(x),
      y: projection.down(y),
      halfWidth: radius,
      halfHeight: radius,
    }));
  }

  /**
   * In a crowd that leaves no room, it goes where it hides the least.
   * @param {string} words
   * @param {Place} pixel
   * @param {Spec} mark
   */
  draw(words, [x, y], { colour }) {
    if (!words) return;
    const { scale } = this.#painter.theme;
    let best = this.#box(words, [x, y]);
    this.#points ??= this.#pointBoxes();
    const near = touching(this.#points, best, FARTHEST_MOVE * scale);
    let least = Infinity;
    for (const [across, down] of MOVES) {
      const box = this.#box(words, [x + across * scale, y + down * scale]);
      const cost = POINT_COST * touching(near, box).length + touching(this.#drawn, box, -2 * scale).length;
      if (cost < least) [best, least] = [box, cost];
      if (cost === 0) break;
    }
    this.#drawn.push(best);
    this.#painter.text(words, best.x, best.y, { colour, size: TYPE_SIZE, strong: true });
  }

  /** @type {(words: string, pixel: Place) => Box} Kept inside the plot. */
  #box(words, pixel) {
    const { scale } = this.#painter.theme;
    const halfWidth = (4 + 3.6 * words.length) * scale;
    const [x] = this.#projection.clamp(pixel, halfWidth);
    const [, y] = this.#projection.clamp(pixel, 10 * scale);
    return { x, y, halfWidth, halfHeight: 8 * scale };
  }
}
