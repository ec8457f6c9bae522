// The player: it holds a run, obeys its controls and keys, and keeps the board and the figures on the same step.

import { View } from "../view.js";
import { boardAt, spotlight } from "./board.js";
import { PlayerControls } from "./controls.js";
import { Followers } from "./followers.js";
import { Playhead } from "./playhead.js";
import { runOf } from "./run.js";

/** @import { Plot } from "../plot/plot.js" */
/** @import { Stage } from "../stage.js" */
/** @import { Spec } from "../types.js" */
/** @import { Timeline } from "./timeline.js" */
/** @typedef {(board: Plot, withArrows?: boolean) => Spec} Overlay What a step lays over a board of any size. */

// Above this many steps a second, ghosts and arrows would only flicker.
const FASTEST_DETAILED = 10;
// Nobody reads numbers faster than this, and laying them out costs frames.
const READING_MS = 125;
// Stands for the end of a run, however long an edit makes it.
const LAST_STEP = 1e9;

export class Player extends View {
  #life = new AbortController();
  #followers = new Followers(this.stage, (step) => this.#obey(() => this.#seekStep(step)));
  /** @type {(() => void)[]} Commands given before the whole trace of the present points had arrived. */
  #waiting = [];
  /** Whether the visitor has moved this run. */
  #touched = false;
  /** @type {Overlay | null} The one on the board now. */
  overlay = null;
  #caption = "";
  #readAt = 0;
  #isNew = true;
  /** The arrows are laid out in pixels, so they are laid out again after a zoom or a resize. */
  #viewWatcher = new MutationObserver(() => this.#touched && this.#show());
  /** In a drag, the cards keep to the pace of the other words. */
  #cards = this.stage.pacer.paced({
    element: this.element,
    update: ({ timeline, state, ended }) => {
      for (const card of this.stage.workedSteps) card.show(timeline, state, ended);
    },
  });
  #compact;
  #playhead;
  #controls;

  /**
   * @param {Stage} stage
   * @param {Spec} spec
   */
  constructor(stage, { compact, tag }) {
    super(stage);
    const { signal } = this.#life;
    this.#compact = compact;
    this.#playhead = new Playhead(stage.replayChoices, () => this.#show(), !compact);
    // A "still" one only holds the board at a step: it has no keys and is not seen. A "paged" one leaves the page its remote.
    const keys = {
      signal,
      isLive: (/** @type {string} */ key) => !tag || (tag === "paged" && !key.startsWith("Page")),
    };
    this.#controls = new PlayerControls(stage, this.#playhead, (command) => this.#obey(command), compact, keys);
    this.element = this.#controls.element;
    this.element.hidden = tag === "still";
    stage.player = this;
    this.stage.session.addEventListener("points", () => this.#pointsChanged(), { signal });
    const board = this.stage.plots.get("board");
    if (board && !compact) this.#viewWatcher.observe(board.area, { attributeFilter: ["data-view"] });
  }

  get #run() {
    return this.#playhead.timeline?.run;
  }

  /** @returns {import("../view-state.js").ReplayPlace} */
  get place() {
    const { timeline, position } = this.#playhead;
    if (!timeline || (position === timeline.last && this.#compact)) return {};
    if (position === timeline.last) return { step: LAST_STEP };
    return { [timeline.byVisit ? "visit" : "step"]: timeline.count(position) };
  }

  /** @param {import("../view-state.js").ReplayPlace} place It is reached once the whole trace is here. */
  goTo({ step, visit }) {
    if (step === undefined && visit === undefined) return this.#compact ? this.#rest() : undefined;
    this.#waiting = [];
    this.#obey(() => {
      if (!this.#compact) this.#playhead.stepBy(visit !== undefined);
      const { timeline } = this.#playhead;
      if (visit === undefined || !timeline?.byVisit) return this.#seekStep(step ?? 0);
      this.#playhead.seek(timeline.positionOf(timeline.run.atVisit(visit)));
    });
  }

  /** The positions that the visitor can stop at, once the whole trace is here. */
  get timeline() {
    return this.#isReady ? this.#playhead.timeline : null;
  }

  /** @type {(timeline: Timeline, position: number) => Overlay} That of any position, without going there. */
  overlayAt(timeline, position) {
    return this.#overlayOf(timeline, position, timeline.run.verdict(timeline.at(position).weights).wrong, true);
  }

  /** @type {(timeline: Timeline, position: number, wrong: number[], ghost: boolean) => Overlay} */
  #overlayOf(timeline, position, wrong, ghost) {
    const counts = { step: timeline.count(position), steps: timeline.count(timeline.last) };
    return (board, withArrows = true) => {
      const normal = !this.#compact || board.sent.marks.some((/** @type {Spec} */ mark) => mark.type === "normal");
      const options = {
        ghost,
        arrows: withArrows && ghost && !this.#compact,
        normal,
        ended: position === timeline.last,
      };
      return { ...boardAt(board, timeline.run, timeline.at(position), wrong, options), ...counts };
    };
  }

  get #isReady() {
    return Boolean(this.#run?.spec.complete && this.#run.isOf(this.stage.session.points));
  }

  /** @param {Spec} spec */
  update({ run, caption }) {
    const old = this.#run?.spec;
    const otherMethod = this.#isNew || (old !== undefined && old.method !== run?.method);
    this.#isNew = false;
    this.#caption = caption;
    if (!run || !this.stage.session.document) {
      this.#waiting = [];
      this.#playhead.load(null, true);
    } else if (run.id !== old?.id) {
      // A method is met at its start. After an edit, what matters is where it ends up.
      this.#touched = false;
      this.#playhead.load(runOf(run, this.stage.session.document), !this.#compact && otherMethod);
    } else if (run.complete && !old?.complete) {
      this.#playhead.load(runOf(run, this.stage.session.document), this.#playhead.position === 0);
    } else if (old) {
      const { csvNames, termNames, view, symbols, rule, descent } = run;
      Object.assign(old, { csvNames, termNames, view, symbols, rule });
      if (descent) Object.assign(old.descent, { unsized: descent.unsized, lastStep: descent.lastStep });
    }
    // By then the plots that come after the player have been updated too.
    queueMicrotask(() => {
      if (this.#life.signal.aborted) return;
      this.#show();
      if (this.#isReady) for (const command of this.#waiting.splice(0)) this.#obey(command);
    });
  }

  dispose() {
    this.#life.abort();
    if (this.stage.player === this) this.stage.player = null;
    this.#playhead.stop();
    this.#followers.dispose();
    this.#cards.dispose?.();
    this.#viewWatcher.disconnect();
    this.#markMidway(false);
    this.#lay(null);
  }

  /** @param {() => void} command */
  #obey(command) {
    if (!this.#run) return;
    if (!this.#isReady) return void this.#waiting.push(command);
    this.#touched = true;
    command();
  }

  /** @param {number} step */
  #seekStep(step) {
    const { timeline } = this.#playhead;
    if (timeline) this.#playhead.seek(timeline.positionOf(timeline.run.nearest(step)));
  }

  /** An old trace says nothing about new points: rest on the last fit, as any other method does until its refit. */
  #pointsChanged() {
    const { timeline } = this.#playhead;
    if (timeline && !timeline.run.isOf(this.stage.session.points)) this.#rest();
  }

  #rest() {
    const { position, timeline } = this.#playhead;
    if (!timeline) return;
    const resting = position === timeline.last && !this.#touched;
    this.#touched = false;
    if (!resting) this.#playhead.seek(timeline.last);
  }

  #show() {
    const { timeline, position, playing, speed } = this.#playhead;
    const board = this.stage.plots.get("board");
    const readable = !playing || speed <= FASTEST_DETAILED;
    const reading = readable || performance.now() - this.#readAt > READING_MS;
    if (reading) this.#readAt = performance.now();
    if (reading) this.#controls.show(timeline && this.#touched ? null : this.#caption);
    const midway = this.#compact && timeline !== null && position !== timeline.last;
    this.#markMidway(midway);
    if (!timeline || !board) return this.#lay(null);

    const { run } = timeline;
    // The board may be a picture behind, or ahead, when the features change.
    if (board.sent.features !== run.spec.width) return this.#lay(null);
    const state = timeline.at(position);
    const ended = position === timeline.last;
    if (reading) this.#cards.update({ timeline, state, ended });
    if (this.#compact && ended) {
      // The board's own field is the final model, with any pocket, average or threshold.
      return this.#lay(
        this.#touched ? ({ sent }) => ({ marks: [...sent.marks, ...spotlight(sent, run, state)] }) : null,
      );
    }
    const verdict = run.verdict(state.weights);
    // While the visitor edits, the board stays clear for that.
    this.#lay(this.#overlayOf(timeline, position, verdict.wrong, readable && this.#touched));
    if (this.#compact) return;
    this.#followers.show(run, state, reading ? verdict : null);
  }

  /** @param {boolean} midway The Playground's panel describes the final fit, and then has to say so. */
  #markMidway(midway) {
    this.stage.element.classList.toggle("lc-midway", midway);
  }

  /** @param {Overlay | null} overlay */
  #lay(overlay) {
    const board = this.stage.plots.get("board");
    if (board && (overlay || this.overlay)) board.replay(overlay?.(board) ?? {});
    this.overlay = overlay;
  }
}
