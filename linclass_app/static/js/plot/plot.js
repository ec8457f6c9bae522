// A plot on a canvas: axes, a field and marks. A board is a plot that also shows the scene's points and edits them.

import { plotTables } from "../access/plot_tables.js";
import { Summary, summaryOf } from "../access/summary.js";
import { showTables, tableButton } from "../access/table_dialog.js";
import { formsOf } from "../access/typed_edits.js";
import { button, make, setAttribute } from "../browser/dom.js";
import { drawThumbnails } from "../images/thumbnails.js";
import { showing } from "../text/markup.js";
import { QUICK_MS } from "../connection/session.js";
import { View } from "../view.js";
import { drawAxes, drawGrid, plottingArea } from "./axes.js";
import { Caption } from "./caption.js";
import { drawField } from "./fields.js";
import { Hover } from "./hover.js";
import { keysOf, listenToKeys } from "./keyboard.js";
import { Labels } from "./labels.js";
import { drawMarks } from "./marks.js";
import { CanvasPainter } from "./painter.js";
import { Placing } from "./placing.js";
import { listenToPointers } from "./pointer.js";
import { drawExample, drawPicked, drawPoints } from "./points.js";
import { Turn } from "./turn.js";
import { Projection, Viewport } from "./viewport.js";

/** @import { Stage } from "../stage.js" */
/** @import { Place, Points, Spec } from "../types.js" */
/** @import { Painter } from "./painter.js" */

const ZOOM_STEP = 1.4;

/** @type {(spec: Spec) => string} Under which the engine is told what a board shows. */
const windowName = (spec) => spec.view?.window ?? spec.name;

/** @type {(old: Spec, spec: Spec) => boolean} What an answer leaves unchanged stays the same object. */
function differsOnlyInFloating(old, spec) {
  if (!spec.floating) return false;
  return Object.keys({ ...old, ...spec }).every((key) => key === "floating" || old[key] === spec[key]);
}

export class Plot extends View {
  #held = false;
  #canvas = make("canvas", { "aria-hidden": "true" });
  // The plotting area has a canvas of its own, so that a refit does not redraw the axes.
  #sheet = make("canvas", { class: "lc-sheet", "aria-hidden": "true" });
  #title = make("div", { class: "lc-plot-title" });
  #caption = new Caption(this.stage);
  #summary = new Summary(this);
  #zoomButtons = make("div", { class: "lc-zoom" });
  area = make("div", { class: "lc-area", "aria-describedby": this.#summary.ids });
  hover = new Hover(this);
  #paper = make(
    "div",
    { class: "lc-paper" },
    this.#canvas,
    this.#sheet,
    ...this.hover.elements,
    this.area,
    tableButton(() => this.showTables()),
    this.#zoomButtons,
  );
  element = make("div", { class: "lc-plot" }, this.#title, this.#paper, this.#caption.element, this.#summary.element);
  /** @type {[number, number]} */
  size = [0, 0];
  /** @type {Spec} What the server sent, with whatever a replay has laid over it. */
  spec;
  /** @type {Spec[]} Marks that follow a replay, on a clear sheet above the plot. */
  followingMarks = [];
  /** @type {Spec} */
  #sent;
  /** @type {Spec} */
  #replayed = {};
  #revision = 0;
  #frame = 0;
  #patience = 0;
  #axesDrawn = "";
  #showTitle = showing(this.stage, this.#title);
  #ownViewport = new Viewport();
  /** @type {Viewport | null} That of the boards of its scene. */
  #sharedViewport;
  #placing = new Placing();
  /** @type {import("./turn.js").Painting | null} The last that was drawn. */
  #painted = null;
  /** @type {Turn | null} */
  #turn = null;
  #life = new AbortController();
  #resizing = new ResizeObserver(() => this.#measure() && this.#draw());

  /**
   * @param {Stage} stage
   * @param {Spec} spec
   */
  constructor(stage, spec) {
    super(stage);
    const { session, theme, plots } = stage;
    this.spec = this.#sent = spec;
    this.#sharedViewport = spec.editable ? stage.sharedViewport() : null;
    this.projection = this.#project();
    plots.set(spec.name, this);
    const { signal } = this.#life;
    theme.addEventListener("change", () => this.#restyle(), { signal });
    for (const viewport of [this.#ownViewport, this.#sharedViewport])
      viewport?.addEventListener("change", () => this.#viewChanged(), { signal });
    document.fonts.addEventListener("loadingdone", () => this.#restyle(), { signal });
    this.#resizing.observe(this.#paper);
    listenToPointers(this);
    listenToKeys(this);
    if (!spec.editable) return;
    stage.on("reframe", () => this.viewport.reset(), signal);
    stage.contact.addEventListener("change", () => this.#drawSoon(), { signal });
    stage.selection.on("change", () => this.#drawSoon(), signal);
    session.addEventListener("points", () => this.#pointsChanged(), { signal });
    /** @type {(label: string, icon: string, press: () => void) => HTMLElement} */
    const control = (label, icon, press) => button({ label, icon, iconOnly: true }, press);
    this.#zoomButtons.append(
      control("Zoom in", "add", () => this.zoom(1)),
      control("Zoom out", "remove", () => this.zoom(-1)),
      control("Fit to data", "fit_screen", () => this.viewport.fit(this.points)),
    );
  }

  /** Boards of many features have planes of their own, so of those only the main one has the scene's zoom. */
  get viewport() {
    if (this.spec.view && this.spec.name !== "board") return this.#ownViewport;
    return this.#sharedViewport ?? this.#ownViewport;
  }

  /** The scene's points, where this board draws them. */
  get points() {
    const { points } = this.stage.session;
    return this.spec.view ? this.#placing.placed(points, this.spec.view) : points;
  }

  /** @returns {Spec | null} */
  get field() {
    return this.spec.field;
  }

  /** What the server sent, without any replay. */
  get sent() {
    return this.#sent;
  }

  /** @returns {Spec[]} */
  get handles() {
    return this.spec.marks.filter((/** @type {Spec} */ mark) => mark.type === "handle");
  }

  /** @returns {Place} */
  get centre() {
    const { left, top, width, height } = this.projection.area;
    return [left + width / 2, top + height / 2];
  }

  /** @param {Spec} spec */
  update(spec) {
    const { session } = this.stage;
    const [old, { view }] = [this.#sent, spec];
    // It was drawn before the engine knew of the gesture, and the plane must not turn under the hand.
    if (session.holding && view && !view.isHeld && view.key === old.view?.key && view.id !== old.view.id) return;
    this.#nameView(old, spec);
    this.#sent = spec;
    this.spec = { ...spec, ...this.#replayed };
    this.#revision = session.revision;
    if (this.#painted && differsOnlyInFloating(old, spec)) {
      setAttribute(this.area, "data-revision", this.#revision);
      if (old.floating !== spec.floating) this.hover.draw();
      return;
    }
    this.#showTitle(spec.title);
    this.#caption.update(this.spec);
    const workable = spec.editable || spec.click || this.handles.length;
    const keys = workable ? keysOf(spec) : null;
    this.#summary.update(keys);
    setAttribute(this.area, "data-keys", keys);
    setAttribute(this.area, "data-testid", spec.editable ? "board" : "plot");
    setAttribute(this.area, "data-name", spec.name);
    setAttribute(this.area, "role", workable ? "application" : "img");
    setAttribute(this.area, "tabindex", workable ? 0 : null);
    setAttribute(this.area, "aria-label", this.#title.textContent || (spec.editable ? "Board" : "Plot"));
    // The view never moves under the hand.
    if (!session.holding || !this.viewport.isFramed) {
      if (view) this.viewport.follow(spec.frame, view.key);
      else this.viewport.suggest(spec.frame, session.document?.recipe?.name);
    }
    if (view && this.#painted && !session.holding && !matchMedia("(prefers-reduced-motion: reduce)").matches) {
      const isReframed = !this.#turn && String(this.#project().window) !== String(this.#painted.window);
      if (view.id !== old.view?.id || isReframed) this.#turn = new Turn(this.#painted);
    }
    // Before its first layout it has no size; the resize observer then draws it.
    if (this.size[0]) this.#draw();
  }

  /** @type {(old: Spec, spec: Spec) => void} Say what the engine is to hold still, and which window it may forget. */
  #nameView(old, spec) {
    const { views, windows } = this.stage.session;
    if (spec.view) views.set(spec.name, spec.view.id);
    else views.delete(spec.name);
    if (windowName(old) !== windowName(spec)) windows.delete(windowName(old));
  }

  /**
   * Lay parts of a spec (field, marks, wrong, step, steps…) over the server's, until the next call, and draw now.
   * @param {Spec} parts
   */
  replay(parts) {
    this.#replayed = parts;
    this.spec = { ...this.#sent, ...parts };
    this.#caption.replay(this.spec);
    if (this.size[0]) this.#draw();
  }

  /** @param {boolean} held Whether a drag is under way. */
  hold(held) {
    if (held) this.#turn = null;
    if (held !== this.#held) this.#held = this.stage.session.holding = held;
  }

  /** @param {number} steps */
  zoom(steps) {
    if (this.spec.editable) this.viewport.transform(this.projection, this.centre, this.centre, ZOOM_STEP ** steps);
  }

  showTables() {
    showTables(this, () => ({ summary: summaryOf(this), tables: plotTables(this), forms: formsOf(this) }));
  }

  /**
   * Draw the whole plot somewhere else, as for a figure.
   * @param {Painter} painter
   * @param {Projection} projection
   * @param {Spec} spec
   */
  paint(painter, projection, spec) {
    drawAxes(painter, projection, spec.axes);
    painter.clipped(projection.area, () => {
      this.#paintArea(painter, projection, spec, this.points);
      drawMarks(painter, projection, spec.floating ?? []);
    });
  }

  dispose() {
    this.hold(false);
    this.#life.abort();
    this.#resizing.disconnect();
    this.#summary.dispose();
    this.#cancelDrawing();
    if (this.stage.plots.get(this.spec.name) !== this) return;
    this.stage.plots.delete(this.spec.name);
    this.stage.session.windows.delete(windowName(this.spec));
    this.stage.session.views.delete(this.spec.name);
  }

  #project() {
    return new Projection(
      this.viewport.box,
      plottingArea(...this.size, this.spec.axes, this.stage.theme.scale),
      this.spec.equal,
    );
  }

  /** Return whether the plot is visible. */
  #measure() {
    this.size = [this.#paper.clientWidth, this.#paper.clientHeight];
    return this.size[0] > 0;
  }

  #viewChanged() {
    this.projection = this.#project();
    this.#drawSoon();
  }

  #drawSoon() {
    this.#frame ||= requestAnimationFrame(() => this.#draw());
  }

  /** A quick server's answer shows the edit within a frame or two, and drawing twice would only hold it up. */
  #pointsChanged() {
    if (!this.stage.session.isQuick) this.#drawSoon();
    else if (!this.#patience) this.#patience = setTimeout(() => this.#drawSoon(), QUICK_MS);
  }

  #restyle() {
    this.#axesDrawn = "";
    this.#drawSoon();
  }

  #drawAxes() {
    const [width, height] = this.size;
    const painter = new CanvasPainter(this.stage.theme, this.#canvas, width, height);
    drawAxes(painter, this.projection, this.spec.axes, this.#zoomButtons.offsetWidth);
    const sizes = { ...this.projection.area, "full-width": width, "full-height": height };
    for (const [name, size] of Object.entries(sizes)) this.#paper.style.setProperty(`--lc-area-${name}`, `${size}px`);
  }

  /** @type {(painter: Painter, projection: Projection, spec: Spec, points: Points) => void} */
  #paintArea(painter, projection, spec, points) {
    /** @param {boolean} above */
    const marks = (above) => spec.marks.filter((/** @type {Spec} */ mark) => Boolean(mark.above) === above);
    if (spec.field) drawField(painter, projection, spec.field);
    if (spec.axes) drawGrid(painter, projection);
    const labels = new Labels(painter, projection, spec.marks, spec.editable ? points : undefined);
    drawMarks(painter, projection, marks(false), labels);
    if (spec.editable && this.stage.contact.isStale) return this.#paintStale(painter, projection, marks(true), points);
    const emphasis = { wrong: new Set(spec.wrong), lit: spec.lit && new Set(spec.lit), solid: spec.solid };
    if (spec.image) drawThumbnails(painter, projection, points, spec.image, emphasis.lit);
    if (spec.editable) drawPoints(painter, projection, points, emphasis);
    drawMarks(painter, projection, marks(true), labels);
    if (!spec.editable) return;
    const own =
      spec.mine && [...points.id.keys()].filter((i) => points.id[i] <= spec.mine[0] && points.id[i] >= spec.mine[1]);
    drawPicked(painter, projection, points, own ?? this.stage.selection.rowsIn(points));
    if (spec.view) drawExample(painter, projection, points, spec.view.example);
  }

  /**
   * The points are up to date, so they lie on top of a veil that fades all that the engine drew.
   * @param {Painter} painter
   * @param {Projection} projection
   * @param {Spec[]} marks Those that would lie above the points.
   * @param {Points} points
   */
  #paintStale(painter, projection, marks, points) {
    const { left, top, width, height } = projection.area;
    const veil = [left, top, left + width, top, left + width, top + height, left, top + height];
    drawMarks(painter, projection, marks);
    painter.shape([veil], { colour: "paper", fill: 0.75, width: 0 });
    drawPoints(painter, projection, points, { wrong: new Set(), lit: null });
  }

  #cancelDrawing() {
    cancelAnimationFrame(this.#frame);
    clearTimeout(this.#patience);
    this.#frame = this.#patience = 0;
  }

  #draw() {
    this.#cancelDrawing();
    if (!this.size[0]) return;
    const { spec, points } = this;
    if (spec.editable && !spec.view) this.viewport.reveal(points, this.#project().window);
    const { area, window } = (this.projection = this.#project());
    const outside = JSON.stringify([this.size, window, spec.axes, devicePixelRatio]);
    if (outside !== this.#axesDrawn) this.#drawAxes();
    this.#axesDrawn = outside;
    const painter = new CanvasPainter(this.stage.theme, this.#sheet, area.width, area.height, devicePixelRatio, area);
    const turning = this.#turn?.towards({ window, points, spec });
    if (turning) this.#drawSoon();
    else this.#turn = null;
    this.#painted = turning ?? { window, points, spec };
    this.#paintArea(painter, this.projection, this.#painted.spec, this.#painted.points);
    this.hover.draw();
    this.#summary.refreshSoon();
    const facts = {
      view: window.join(" "),
      points: spec.points,
      features: spec.features,
      turning: turning && "",
      revision: spec.unfitted ? null : this.#revision,
      step: spec.step,
      steps: spec.steps,
    };
    for (const [name, value] of Object.entries(facts)) setAttribute(this.area, `data-${name}`, value);

    if (!spec.editable || String(this.stage.session.windows.get(windowName(spec))) === String(window)) return;
    this.stage.session.windows.set(windowName(spec), window);
    if (spec.followsWindow) this.stage.session.refresh();
  }
}
