// Where a replay is, and the clock that moves it.

import { Timeline } from "./timeline.js";

/** @import { Run } from "./run.js" */

/** In positions a second. */
export const SPEEDS = [0.5, 1, 2, 5, 10, 30, 60, 200, 1000];
// After a stall, such as a hidden tab, playing carries on from where it was.
const LONGEST_FRAME_MS = 250;

/**
 * The visitor's choices, which outlast a page. Until they choose a speed, it is 0 and suits the length of the run.
 * @typedef {{speed: number, byVisit: boolean}} Choices
 */

export class Playhead {
  /** @type {Timeline | null} */
  timeline = null;
  position = 0;
  playing = false;
  #frame = 0;
  #chosen;
  #moved;
  #offersVisits;

  /**
   * @param {Choices} chosen
   * @param {() => void} moved Called after every change that is not a `load`.
   * @param {boolean} offersVisits
   */
  constructor(chosen, moved, offersVisits) {
    this.#chosen = chosen;
    this.#moved = moved;
    this.#offersVisits = offersVisits;
  }

  get speed() {
    const steps = this.timeline?.run.steps ?? 0;
    return this.#chosen.speed || (steps <= 40 ? 2 : steps <= 200 ? 5 : steps <= 2000 ? 10 : 60);
  }

  set speed(speed) {
    this.#chosen.speed = speed;
    this.#moved();
  }

  /**
   * @param {Run | null} run
   * @param {boolean} atStart
   */
  load(run, atStart) {
    this.stop();
    this.timeline = run && new Timeline(run, this.#offersVisits && this.#chosen.byVisit);
    this.position = atStart ? 0 : (this.timeline?.last ?? 0);
  }

  /** @param {boolean} byVisit */
  stepBy(byVisit) {
    if (!this.timeline) return;
    const state = this.timeline.at(this.position);
    this.#chosen.byVisit = byVisit;
    this.timeline = new Timeline(this.timeline.run, byVisit);
    this.seek(this.timeline.positionOf(state));
  }

  /** @param {number} position */
  seek(position) {
    this.stop();
    this.position = Math.max(0, Math.min(position, this.timeline?.last ?? 0));
    this.#moved();
  }

  /** @param {1 | -1} direction */
  jumpEpoch(direction) {
    this.seek(this.timeline?.epochEnd(this.position, direction) ?? 0);
  }

  play() {
    const last = this.timeline?.last;
    if (this.playing || !last) return;
    // The first step comes at once, unless the start has yet to be seen.
    let owed = this.position === last ? 0 : 1;
    let then = 0;
    if (this.position === last) this.position = 0;
    /** @param {number} now */
    const tick = (now) => {
      owed += (this.speed * Math.min(now - (then || now), LONGEST_FRAME_MS)) / 1000;
      then = now;
      // Rounding, so that a speed equal to the display's gives one step in every frame despite jitter.
      const due = Math.round(owed);
      owed -= due;
      this.position = Math.min(this.position + due, last);
      this.playing = this.position < last;
      if (this.playing) this.#frame = requestAnimationFrame(tick);
      if (due) this.#moved();
    };
    this.playing = true;
    this.#frame = requestAnimationFrame(tick);
    this.#moved();
  }

  pause() {
    this.seek(this.position);
  }

  stop() {
    cancelAnimationFrame(this.#frame);
    this.playing = false;
  }
}
