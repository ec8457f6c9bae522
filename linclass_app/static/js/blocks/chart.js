// Plotly figures. The library is large, so it is fetched only when a page first shows one.

import { chartTables, extremes } from "../access/chart_tables.js";
import { showTables, tableButton } from "../access/table_dialog.js";
import { make, setAttribute } from "../browser/dom.js";
import { locate } from "../browser/resources.js";
import { View } from "../view.js";

/** @import { Stage } from "../stage.js" */
/** @import { Spec } from "../types.js" */

// Plotly takes tens of milliseconds to redraw; more often than this and it would slow the board.
const REDRAW_MS = 80;
const CONFIG = { displayModeBar: false, showSendToCloud: false, displaylogo: false };

/** @type {Promise<any> | null} */
let library = null;

/** Resolves to nothing if the library cannot be fetched. The next drawing tries again. */
function plotly() {
  return (library ??= new Promise((resolve) => {
    const script = make("script");
    const failed = (script.onerror = () => resolve((library = null)));
    script.onload = () => resolve(/** @type {any} */ (window).Plotly);
    locate("vendor/plotly.js").then((src) => document.head.append(Object.assign(script, { src })), failed);
  }));
}

/**
 * @param {import("../theme.js").Theme} theme
 * @param {Spec} given
 * @param {string} revision
 */
function layout(theme, given, revision) {
  const size = 12 * theme.scale;
  const axis = { gridcolor: "@grid", zerolinecolor: "@grid", linecolor: "@muted", automargin: true };
  const flat = { ...axis, fixedrange: true, title: { standoff: 4 } };
  const deep = {
    ...axis,
    showspikes: false,
    gridwidth: theme.scale,
    tickangle: 0,
    title: { font: { size: 1.3 * size } },
  };
  const template = {
    font: { family: theme.font, size, color: "@ink" },
    paper_bgcolor: "transparent",
    plot_bgcolor: "transparent",
    margin: { l: size, r: size, t: size / 2, b: size },
    legend: { orientation: "h", x: 0, y: 1, yanchor: "bottom" },
    xaxis: flat,
    yaxis: flat,
    scene: { xaxis: deep, yaxis: deep, zaxis: deep },
  };
  const data = {
    scatter: [{ line: { width: 2 * theme.scale }, marker: { size: 9 * theme.scale } }],
    scatter3d: [{ line: { width: 5 * theme.scale }, marker: { size: 4 * theme.scale } }],
    surface: [{ showscale: false, lighting: { ambient: 0.95, diffuse: 0.2, specular: 0 } }],
  };
  // The revision keeps a 3-D camera where the visitor has turned it.
  return { template: { layout: template, data }, uirevision: revision, ...given };
}

/**
 * Plotly fits a 3-D scene to the chart's height alone, so its floor is scaled here to suit the width.
 * @param {Spec} layout
 */
function fitSceneToWidth({ scene, width, height }) {
  if (!scene?.aspectratio) return;
  for (const axis of "xy") scene.aspectratio[axis] *= Math.min(1.2, width / height);
}

export class Chart extends View {
  #figure = make("div", { "aria-hidden": "true" });
  #tableButton = tableButton(() => showTables(this, () => this.#read()));
  element = Object.assign(
    make("div", { class: "lc-chart", role: "figure", "data-testid": "chart" }, this.#figure, this.#tableButton),
    { chart: this },
  );
  /** @type {Spec | null} */
  #spec = null;
  #drawn = "";
  #reframings = 0;
  #timer = 0;
  #drawings = 0;
  #life = new AbortController();
  #resizing = new ResizeObserver(() => this.#drawSoon());

  /** @param {Stage} stage */
  constructor(stage) {
    super(stage);
    stage.theme.addEventListener("change", () => this.#drawSoon(), { signal: this.#life.signal });
    stage.on("reframe", () => this.#reframe(), this.#life.signal);
    this.#resizing.observe(this.element);
  }

  /** @param {Spec} spec */
  update(spec) {
    if (spec.traces) this.#spec = spec;
    const summary = `${spec.description || "A chart."} ${this.#spec ? extremes(this.#spec) : ""}`;
    setAttribute(this.element, "aria-label", summary.trim());
    if (spec.traces) this.#drawSoon();
  }

  #read() {
    const tables = this.#spec ? chartTables(this.stage, this.#spec) : [];
    return { summary: this.element.ariaLabel ?? "", tables, forms: [] };
  }

  get isBeingDrawn() {
    return this.#drawings > 0;
  }

  dispose() {
    this.#life.abort();
    this.#resizing.disconnect();
    if (this.#drawn) plotly().then((Plotly) => Plotly.purge(this.#figure));
  }

  /** @type {(theme: import("../theme.js").Theme, width: number, height: number) => Spec} What Plotly is to draw. */
  figure(theme, width, height) {
    const { traces: data, layout: given, name } = this.#spec ?? {};
    const unthemed = { data, layout: layout(theme, { ...given, width, height }, `${name} ${this.#reframings}`) };
    const themed = JSON.stringify(unthemed).replace(
      /"@(\d|[a-z]+\d?)"/g,
      (_, colour) => `"${theme.colour(colour.length === 1 ? Number(colour) : colour)}"`,
    );
    const figure = JSON.parse(themed);
    fitSceneToWidth(figure.layout);
    return figure;
  }

  #reframe() {
    this.#reframings++;
    this.#drawSoon();
  }

  #drawSoon() {
    if (this.#timer) return;
    this.#drawings++;
    this.#timer = setTimeout(() => this.#draw().finally(() => this.#drawings--), REDRAW_MS);
  }

  async #draw() {
    const Plotly = await plotly();
    this.#timer = 0;
    if (!Plotly)
      return this.stage.session.notify("The library that draws charts could not be fetched. Reload the page.");
    const { clientWidth: width, clientHeight: height } = this.element;
    if (!this.#spec || this.#life.signal.aborted || !width) return;
    const figure = this.figure(this.stage.theme, width, height);
    const written = JSON.stringify(figure);
    if (written === this.#drawn) return;
    this.#drawn = written;
    const isNew = !this.element.dataset.drawn;
    await Plotly.react(this.#figure, { ...figure, config: CONFIG });
    if (isNew) /** @type {any} */ (this.#figure).on("plotly_click", (/** @type {any} */ event) => this.#pick(event));
    this.element.dataset.drawn = "true";
  }

  /** @param {{points: {customdata: unknown}[]}} event */
  #pick({ points: [{ customdata: value }] }) {
    if (this.#spec?.click) this.stage.session.edit({ kind: "act", name: this.#spec.click, value });
  }
}
