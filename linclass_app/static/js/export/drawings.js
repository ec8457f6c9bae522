// Pictures that are SVG already: Plotly's charts, and the markers and root signs among words.

import { bytes } from "../browser/base64.js";
import { drawing } from "../browser/dom.js";
import { SLIDE } from "./sizes.js";

/** @import { Chart } from "../blocks/chart.js" */
/** @import { Theme } from "../theme.js" */
/** @import { Drawing } from "./types.js" */
/** @typedef {HTMLElement & {chart: Chart}} ChartElement */

const CHART_SCALE = 4;

/** @param {Element} parent Return the charts that Plotly has drawn in it. */
export function chartsIn(parent) {
  return /** @type {ChartElement[]} */ ([...parent.querySelectorAll(".lc-chart[data-drawn]")]);
}

/** @type {(element: ChartElement) => any} As the visitor has turned it; undefined for a flat chart. */
export function sceneOf(element) {
  return /** @type {any} */ (element.firstChild).layout.scene;
}

/** @type {(element: ChartElement, theme: Theme, width: number, height: number, options: object) => Promise<string>} */
function plotted(element, theme, width, height, options) {
  const figure = element.chart.figure(theme, width, height);
  figure.layout.paper_bgcolor = theme.colour("paper");
  if (figure.layout.scene) figure.layout.scene.camera = sceneOf(element).camera;
  return /** @type {any} */ (window).Plotly.toImage(figure, { width, height, imageDataOnly: true, ...options });
}

/** @type {(element: ChartElement, theme: Theme, width?: number, height?: number) => Promise<Blob>} */
export async function chartAsPng(
  element,
  theme,
  width = SLIDE.width / CHART_SCALE,
  height = SLIDE.height / CHART_SCALE,
) {
  return new Blob([bytes(await plotted(element, theme, width, height, { scale: CHART_SCALE }))], { type: "image/png" });
}

/** @type {(element: ChartElement, theme: Theme, size: {width: number, height: number}) => Promise<Drawing>} */
export async function chartAsDrawing(element, theme, { width, height }) {
  const source = await plotted(element, theme, width, height, { format: "svg" });
  return drawingOf(new DOMParser().parseFromString(source, "image/svg+xml").documentElement);
}

/** @type {(element: Element) => Promise<Drawing>} It takes along the size and colours that CSS gave it. */
export function inlineDrawing(element) {
  const svg = /** @type {Element} */ (element.cloneNode(true));
  const { width, height } = element.getBoundingClientRect();
  svg.removeAttribute("style");
  for (const [name, value] of Object.entries({ width, height })) svg.setAttribute(name, String(value));
  [...element.children].forEach((shape, i) => svg.children[i].setAttribute("fill", getComputedStyle(shape).fill));
  return drawingOf(svg);
}

/** @param {Element} svg */
async function drawingOf(svg) {
  const image = drawing(new XMLSerializer().serializeToString(svg));
  await image.decode();
  return { svg, image };
}
