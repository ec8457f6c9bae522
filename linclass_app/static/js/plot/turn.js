// A board that turns from one plane to the next. What was drawn glides to its new place.

/** @import { Box, Points, Spec } from "../types.js" */
/** @typedef {{window: Box, points: Points, spec: Spec}} Painting What a board draws, in the units of its window. */

const TURN_MS = 350;

export class Turn {
  #began = performance.now();
  #from;

  /** @param {Painting} from */
  constructor(from) {
    this.#from = from;
  }

  /**
   * What to draw now on the way to `to`, or null once it is there.
   * @param {Painting} to
   * @returns {Painting | null}
   */
  towards(to) {
    const time = (performance.now() - this.#began) / TURN_MS;
    if (time >= 1) return null;
    const blend = new Blend(this.#from.window, to.window, time * time * (3 - 2 * time));
    const before = this.#from.spec;
    const field = to.spec.field && blend.field(before.field, to.spec.field);
    const marks = to.spec.marks.map((/** @type {Spec} */ mark, /** @type {number} */ i) =>
      before.marks[i]?.type === mark.type ? blend.mark(before.marks[i], mark) : mark,
    );
    return { ...to, points: blend.points(this.#from.points, to.points), spec: { ...to.spec, field, marks } };
  }
}

/** Mixes things of an old window with those of a new one, as they lie on the screen. What has no match stays new. */
class Blend {
  #share;
  /** @type {number[]} On each axis, the old coordinate c is drawn where the new one shift + scale × c is. */
  #scale;
  #shift;

  /**
   * @param {Box} old
   * @param {Box} window
   * @param {number} share How much of the new, from 0 to 1.
   */
  constructor(old, window, share) {
    this.#share = share;
    this.#scale = [0, 2].map((i) => (window[i + 1] - window[i]) / (old[i + 1] - old[i]));
    this.#shift = [0, 2].map((i, axis) => window[i] - this.#scale[axis] * old[i]);
  }

  /** @type {(old: Points, points: Points) => Points} */
  points(old, points) {
    const rows = new Map(old.id.map((id, row) => [id, row]));
    const [x, y] = [points.x, points.y].map((column, axis) =>
      column.map((value, i) => {
        const row = rows.get(points.id[i]);
        return row === undefined ? value : this.#coordinate((axis ? old.y : old.x)[row], value, axis);
      }),
    );
    return { ...points, x, y };
  }

  /** @type {(old: Spec | null, field: Spec) => Spec} */
  field(old, field) {
    const isFlat = (/** @type {Spec | null} */ each) => each?.kind === "weights" && !each.basis;
    if (!old || !isFlat(old) || !isFlat(field) || String(old.classes) !== String(field.classes)) return field;
    const weights = field.weights.map((/** @type {number[]} */ row, /** @type {number} */ k) =>
      this.#weights(old.weights[k], row),
    );
    return { ...field, weights, cut: this.#mix(old.cut, field.cut) };
  }

  /** @type {(old: Spec, mark: Spec) => Spec} */
  mark(old, mark) {
    if (mark.field) return { ...mark, field: this.field(old.field, mark.field) };
    if (mark.type === "normal") return { ...mark, weights: this.#weights(old.weights, mark.weights) };
    const blended = { ...mark };
    for (const key of ["place", "start", "end"]) if (mark[key]) blended[key] = this.#place(old[key], mark[key]);
    for (const key of ["places", "ends"]) {
      /** @type {number[][] | undefined} */
      const places = mark[key];
      if (places && places.length === old[key].length)
        blended[key] = places.map((place, i) => this.#place(old[key][i], place));
    }
    return blended;
  }

  /** @type {(old: number, value: number) => number} */
  #mix(old, value) {
    return old + this.#share * (value - old);
  }

  /** @type {(old: number, value: number, axis: number) => number} */
  #coordinate(old, value, axis) {
    return this.#mix(this.#shift[axis] + this.#scale[axis] * old, value);
  }

  /** @type {(old: number[], place: number[]) => number[]} One place, or several as x, y, x, y, … */
  #place(old, place) {
    return place.map((value, i) => this.#coordinate(old[i], value, i % 2));
  }

  /** @type {(old: number[], weights: number[]) => number[]} */
  #weights([bias, ...slopes], weights) {
    const [w1, w2] = slopes.map((slope, axis) => slope / this.#scale[axis]);
    const old = [bias - w1 * this.#shift[0] - w2 * this.#shift[1], w1, w2];
    return weights.map((weight, j) => this.#mix(old[j], weight));
  }
}
