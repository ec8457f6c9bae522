// Keeps the curves and weight space on the player's step. Each gets a clear canvas to draw on, so that the plot
// beneath, with its thousands of corners, is not painted again at every frame.

import { make } from "../browser/dom.js";
import { showing } from "../text/markup.js";
import { percent } from "../text/number_format.js";
import { drawMarks } from "../plot/marks.js";
import { CanvasPainter } from "../plot/painter.js";
import { numeral } from "./numerals.js";
import { lastWhere } from "./run.js";
import { whole } from "./words.js";

/** @import { Plot } from "../plot/plot.js" */
/** @import { Stage } from "../stage.js" */
/** @import { Place, Spec } from "../types.js" */
/** @import { RunState, Run } from "./run.js" */
/** @typedef {ReturnType<Run["verdict"]>} Verdict */

const TRAIL_STEPS = 25;
// A narrower curve gets a shorter reading.
const ROOMY_PIXELS = 150;

export class Followers {
  /** @type {Map<Plot, Follower>} */
  #followers = new Map();
  #plots;
  #seek;

  /**
   * @param {Stage} stage
   * @param {(step: number) => void} seek Called when the visitor presses on a curve.
   */
  constructor({ plots }, seek) {
    this.#plots = plots;
    this.#seek = seek;
  }

  /**
   * @param {Run} run
   * @param {RunState} state
   * @param {Verdict | null} verdict Null leaves the readings as they are.
   */
  show(run, state, verdict) {
    for (const [plot, follower] of this.#followers) {
      if (plot.element.isConnected) continue;
      follower.dispose();
      this.#followers.delete(plot);
    }
    for (const plot of this.#plots.values()) {
      if (!plot.spec.follows) continue;
      const follower = this.#followers.get(plot) ?? this.#cover(plot);
      if (plot.spec.follows === "weights") {
        follower.draw(trail(run, state));
        continue;
      }
      // In a long run the cursor moves less than a pixel in most frames.
      const pixel = Math.round(plot.projection.across(state.step));
      if (verdict || pixel !== follower.cursorPixel) follower.draw(cursor(plot.spec, state.step));
      follower.cursorPixel = pixel;
      if (verdict) follower.read(reading(plot, state.step, verdict));
    }
  }

  dispose() {
    for (const follower of this.#followers.values()) follower.dispose();
  }

  /** @param {Plot} plot */
  #cover(plot) {
    const follower = new Follower(plot);
    this.#followers.set(plot, follower);
    if (plot.spec.follows === "weights") return follower;
    /** @param {MouseEvent} event */
    const seek = ({ offsetX }) => this.#seek(plot.projection.window[0] + offsetX * plot.projection.units[0]);
    plot.area.onclick = seek;
    // A finger that moves is scrolling the page.
    plot.area.onpointermove = (event) => event.pointerType === "mouse" && event.buttons === 1 && seek(event);
    return follower;
  }
}

class Follower {
  #canvas = make("canvas", { "aria-hidden": "true" });
  #reading = make("span", { class: "lc-plot-reading" });
  cursorPixel = NaN;
  #plot;
  #repaint = () => this.draw(this.#plot.followingMarks);
  #watcher = new MutationObserver(this.#repaint);

  /** @param {Plot} plot */
  constructor(plot) {
    this.#plot = plot;
    this.read = showing(plot.stage, this.#reading);
    this.#reading.dataset.testid = `${plot.spec.name}-reading`;
    plot.area.before(this.#canvas);
    plot.element.append(this.#reading);
    // The plot notes its size and its view in these attributes whenever it is drawn.
    const paper = /** @type {HTMLElement} */ (plot.area.parentElement);
    this.#watcher.observe(paper, { attributeFilter: ["style"] });
    this.#watcher.observe(plot.area, { attributeFilter: ["data-view"] });
    plot.stage.theme.addEventListener("change", this.#repaint);
  }

  /** @param {Spec[]} marks */
  draw(marks) {
    const { size, projection, stage } = this.#plot;
    this.#plot.followingMarks = marks;
    if (!size[0]) return;
    const painter = new CanvasPainter(stage.theme, this.#canvas, ...size);
    painter.clipped(projection.area, () => drawMarks(painter, projection, marks));
  }

  dispose() {
    this.#watcher.disconnect();
    this.#plot.stage.theme.removeEventListener("change", this.#repaint);
  }
}

/** @type {(run: Run, state: RunState) => Spec[]} The latest steps in weight space, the last of them as an arrow. */
function trail(run, { row, weights, before }) {
  const first = Number(run.spec.terms.length > 2 && !run.spec.firstWeight);
  /** @param {number[][]} rows */
  const placeOf = (rows) => rows[0].slice(first, first + 2);
  const recent = run.spec.complete ? run.weights.slice(Math.max(0, row - TRAIL_STEPS), row + 1) : [weights];
  return [
    { type: "path", places: recent.map(placeOf), colour: "ink", width: 1.3, opacity: 0.8 },
    { type: "dots", places: [placeOf(weights)], radius: 6, colour: "paper" },
    { type: "dots", places: [placeOf(weights)], radius: 4.5, colour: "ink" },
    ...(before ? [{ type: "arrow", start: placeOf(before), end: placeOf(weights), label: "", colour: "accent" }] : []),
  ];
}

/**
 * A curve's height at a step, and whether that step was one of those measured.
 * @param {Place[]} places
 * @param {number} step
 */
function heightAt(places, step) {
  const index = lastWhere(places.length - 1, (i) => places[i][0] <= step);
  const [[from, height], next] = [places[index], places[index + 1]];
  if (from === step || !next) return { height, exact: true };
  return { height: height + ((next[1] - height) * (step - from)) / (next[0] - from), exact: false };
}

/** @type {(spec: Spec, step: number) => Spec[]} Fades what is yet to come, and puts a dot on each curve. */
function cursor({ frame: [, right, bottom, top], marks }, step) {
  const future = [step, bottom, step, top, right, top, right, bottom];
  return [
    { type: "path", places: future, colour: "paper", fill: 0.6, width: 0 },
    { type: "path", places: future.slice(0, 4), colour: "muted", width: 1 },
    ...marks.map((/** @type {Spec} */ { places, colour }) => {
      return { type: "dots", places: [step, heightAt(places, step).height], radius: 3.5, colour };
    }),
  ];
}

/** @type {(plot: Plot, step: number, verdict: Verdict) => string} */
function reading({ spec, size, stage }, step, { mistakes, totals }) {
  const roomy = size[0] > ROOMY_PIXELS * stage.theme.scale;
  if (spec.follows === "mistakes") return `**${whole(mistakes[0])}**${roomy ? ` of ${whole(totals[0])}` : ""}`;
  if (spec.follows === "loss") {
    const { height, exact } = heightAt(spec.marks[0].places, step);
    return `${exact ? "" : "≈ "}**${numeral(height, roomy ? 4 : 3)}**`;
  }
  const [training, heldOut] = totals.map((total, i) => percent((total - mistakes[i]) / total));
  return `**${training}**${totals[1] ? ` test ${heldOut}` : ""}`;
}
