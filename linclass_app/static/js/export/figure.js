// The kinds of figure. Each reads the stage, and changes nothing on it.

import { make } from "../browser/dom.js";
import { whole } from "../replay/words.js";
import { asOnScreen, inGrid } from "./layout.js";
import { classKeys, seriesKeys } from "./legend.js";
import { drawStill, stillOf, visiblePlots } from "./plots.js";
import { Replica } from "./replica.js";
import { SLIDE } from "./sizes.js";
import { replayKeys, replayOf, stillAt } from "./steps.js";
import { MARGIN, Surround } from "./surround.js";
import { FONT, wordsOf } from "./type.js";

/** @import { Stage } from "../stage.js" */
/** @import { Key } from "./legend.js" */
/** @import { Still } from "./plots.js" */
/** @import { Area, Figure, Order, Paint } from "./types.js" */

// In units. With less, a plot would be mostly axes.
const SMALLEST_CELL = 250;

/** @param {Stage} stage */
export const paperTheme = (stage) => stage.theme.onPaper(make("div"), FONT);

/** @type {(stage: Stage, subject: string) => Figure} Every plot, in the shape that the screen gives it. */
export function allPlots(stage, subject) {
  const plots = visiblePlots(stage);
  const [stills, layout] = [plots.map(stillOf), asOnScreen(plots)];
  const width = layout.width + 2 * MARGIN;
  const surround = new Surround({ title: titleOf(stage, subject), keys: keysOf(stage, stills), caption: "" }, width);
  const height = surround.above + layout.height + surround.below;
  const density = Math.min(SLIDE.width / width, SLIDE.height / height);
  /** @type {Paint} */
  const paint = (painter) => {
    surround.paint(painter, height);
    painter.shifted(MARGIN, surround.above, () => drawing(stills, layout.areas)(painter));
  };
  const pixels = { width: Math.round(width * density), height: Math.round(height * density) };
  return { theme: paperTheme(stage), width, height, pixels, frames: [paint], description: describe(stills) };
}

/** @type {(stage: Stage, order: Order) => Figure} Compare has several boards, and a lesson's step may have none. */
export function boardAlone(stage, order) {
  const plots = visiblePlots(stage);
  const boards = plots.filter((plot) => plot.spec.editable);
  const stills = (boards.length ? boards : plots).map(stillOf);
  const sheet = new FigurePage(stage, order, titleOf(stage, order.subject), keysOf(stage, stills));
  const { cells, zoom } = sheet.cells(stills.length);
  return sheet.figure([drawing(stills, cells)], zoom, stills);
}

/** @type {(stage: Stage, order: Order) => Promise<Figure>} */
export async function withPanels(stage, order) {
  const stills = visiblePlots(stage).map(stillOf);
  // The panels have the headings, and name their own lines.
  const sheet = new FigurePage(stage, { ...order, titled: true }, stepOf(stage), classKeys(stage, specsOf(stills)));
  const { paint, zoom, faces } = await new Replica(stage, stills).layOut((zoom) => sheet.inside(zoom));
  return { ...sheet.figure([paint], zoom, stills), faces };
}

/** @type {(stage: Stage, order: Order) => Figure} */
export function strip(stage, order) {
  const { sheet, stills } = replaySheet(stage, order);
  const { cells, zoom } = sheet.cells(stills.length);
  return sheet.figure([drawing(stills, cells)], zoom, stills.slice(-1));
}

/** @type {(stage: Stage, order: Order) => Figure} */
export function animation(stage, order) {
  const { sheet, stills } = replaySheet(stage, order);
  const { cells, zoom } = sheet.cells(1);
  const frames = stills.map((still) => drawing([still], cells));
  return sheet.figure(frames, zoom, stills.slice(-1));
}

/** The paper of an order, with its words. */
class FigurePage {
  #size;
  #height;
  #surround;

  /**
   * @param {Stage} stage
   * @param {Order} order
   * @param {string} title
   * @param {Key[]} keys
   */
  constructor(stage, { size, titled, caption }, title, keys) {
    this.theme = paperTheme(stage);
    this.#size = size;
    this.#height = size.height / size.density;
    this.#surround = new Surround(
      { title: titled ? title : "", keys, caption },
      size.width / size.density,
      this.#height,
    );
  }

  /** @param {number} zoom */
  inside(zoom) {
    return this.#surround.inside(this.#height, zoom);
  }

  /** @param {number} count */
  cells(count) {
    const [{ width, height }] = inGrid(count, this.inside(1));
    const zoom = Math.max(1, SMALLEST_CELL / Math.min(width, height));
    return { cells: inGrid(count, this.inside(zoom)), zoom };
  }

  /** @type {(bodies: Paint[], zoom: number, described: Still[]) => Figure} */
  figure(bodies, zoom, described) {
    const pixels = this.#size;
    /** @type {Paint[]} */
    const frames = bodies.map((body) => (painter) => {
      this.#surround.paint(painter, this.#height, zoom);
      body(painter);
    });
    const [width, height] = [pixels.width, pixels.height].map((side) => (side * zoom) / pixels.density);
    return { theme: this.theme, width, height, pixels, frames, description: describe(described) };
  }
}

/**
 * @param {Stage} stage
 * @param {Order} order
 */
function replaySheet(stage, order) {
  const replay = replayOf(stage);
  if (!replay) throw new Error("The replay has gone.");
  const stills = order.positions.map((position) => stillAt(replay, position));
  const keys = [...classKeys(stage, specsOf(stills)), ...replayKeys(replay, stills)];
  const title = joined([order.subject, ...headingsOf(stage, ":not(.lc-headline)")]) || replay.timeline.run.spec.title;
  return { sheet: new FigurePage(stage, order, title, keys), stills };
}

/** @type {(stills: Still[], areas: Area[]) => Paint} */
const drawing = (stills, areas) => (painter) => stills.forEach((still, i) => drawStill(painter, still, areas[i]));

/** @param {Still[]} stills */
const specsOf = (stills) => stills.map(({ spec }) => spec);

/** @param {Still[]} stills */
const describe = (stills) => stills.map(({ spec }) => spec.description).join(" ");

/** @type {(stage: Stage, stills: Still[]) => Key[]} */
const keysOf = (stage, stills) => [...classKeys(stage, specsOf(stills)), ...seriesKeys(stage, specsOf(stills))];

/** @param {string[]} parts */
const joined = (parts) => [...new Set(parts)].filter(Boolean).join(" · ");

/** @type {(stage: Stage, which?: string) => string[]} */
function headingsOf({ element }, which = "") {
  return [...element.querySelectorAll(`.lc-root :is(h1, h2)${which}`)].map(wordsOf);
}

/** @param {Stage} stage Return the step that a replay is on, unless a heading names it. */
function stepOf(stage) {
  const replayed = visiblePlots(stage).find((plot) => plot.spec.steps)?.spec;
  if (!replayed || headingsOf(stage, ".lc-headline").length) return "";
  return `Step ${whole(replayed.step)} of ${whole(replayed.steps)}`;
}

/** @type {(stage: Stage, subject: string) => string} */
function titleOf(stage, subject) {
  return joined([subject, ...headingsOf(stage), stepOf(stage)]);
}
