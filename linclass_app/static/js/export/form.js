// The choices that make a figure.

import { make, setAttribute } from "../browser/dom.js";
import { whole } from "../replay/words.js";
import { animation, boardAlone, strip, withPanels } from "./figure.js";
import { halved, NAMED_SIZES, PIXELS, typedSize } from "./sizes.js";
import { describeSteps, nounOf, spreadOver } from "./steps.js";

/** @import { Timeline } from "../replay/timeline.js" */
/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Box */
/** @typedef {ReturnType<FigureForm["read"]>} Choices */

/** `steps` has the usual and the greatest number, for the kinds that show a replay. */
const KINDS = {
  "The board alone": { draw: boardAlone, file: "board", steps: null },
  "The board with its panels": { draw: withPanels, file: "panels", steps: null },
  "A strip of replay steps": { draw: strip, file: "steps", steps: { usual: 6, most: 12 } },
  "An animated GIF": { draw: animation, file: "replay", steps: { usual: 40, most: 120 } },
};
const TYPED = "Your own, in pixels";
const SPEEDS = [1, 2, 5, 10, 20];
const LONGEST_CAPTION = 300;

/** Says what is wrong with a choice. */
export class Refusal extends Error {}

/** @type {(options: string[]) => HTMLSelectElement} */
const menu = (options) => make("select", {}, ...options.map((option) => make("option", {}, option)));
/** @param {string | number} value */
const numberBox = (value) => make("input", { type: "text", inputmode: "numeric", autocomplete: "off", value });

/** @type {(label: string, box: Box, help: string) => HTMLElement} */
function field(label, box, help) {
  box.setAttribute("aria-label", label);
  return make("label", { title: help }, make("span", {}, label), box);
}

export class FigureForm {
  #kind = menu(Object.keys(KINDS));
  #first = numberBox(0);
  #last = numberBox("");
  #most = { steps: numberBox(""), frames: numberBox("") };
  #speed = menu(SPEEDS.map(String));
  #size = menu([...Object.keys(NAMED_SIZES), TYPED]);
  #width = numberBox(1200);
  #height = numberBox(800);
  #format = menu(["PNG", "SVG"]);
  #caption = make("textarea", { rows: 2 });
  #titled = make("input", { type: "checkbox", checked: "" });
  #limit = make("small");
  #rows = {
    range: make(
      "div",
      {},
      field("From", this.#first, "The first step to show. 0 is the start."),
      field("To", this.#last, "The last step to show."),
      field("Boards", this.#most.steps, "The most steps to show. If there are more, they are evenly spread."),
      field("Frames", this.#most.frames, "The most steps to play. If there are more, they are evenly spread."),
    ),
    speed: field("Frames a second", this.#speed, "How fast the GIF plays. It pauses on its last frame."),
    pixels: make(
      "div",
      {},
      field("Width", this.#width, "The figure's width in pixels."),
      field("Height", this.#height, "The figure's height in pixels."),
      this.#limit,
    ),
    format: field("Format", this.#format, "A PNG opens anywhere. An SVG stays sharp at any size, and can be edited."),
  };
  element = make(
    "div",
    { class: "lc-figure-form" },
    field("Show", this.#kind, "Panels are the plots, formula, figures and tables beside the board."),
    this.#rows.range,
    this.#rows.speed,
    field("Size", this.#size, "The figure's shape. The text size follows it."),
    this.#rows.pixels,
    this.#rows.format,
    field("Caption", this.#caption, `Plain words beneath the figure, up to ${LONGEST_CAPTION} characters.`),
    field("Title", this.#titled, "Name the classifier or the lesson above the figure."),
  );
  /** @type {Timeline | null} */
  #timeline = null;
  #run = "";

  constructor() {
    this.#speed.value = "5";
    this.#most.steps.value = String(KINDS["A strip of replay steps"].steps.usual);
    this.#most.frames.value = String(KINDS["An animated GIF"].steps.usual);
  }

  /** @param {Timeline | null} timeline That of the replay, if there is one. Another run is offered whole. */
  offer(timeline) {
    this.#timeline = timeline;
    const chosen = this.#kind.value;
    const kinds = Object.entries(KINDS).flatMap(([name, { steps }]) => (timeline || !steps ? name : []));
    if (kinds.length !== this.#kind.length) {
      this.#kind.replaceChildren(...kinds.map((name) => new Option(name, name, false, name === chosen)));
    }
    const run = timeline ? `${timeline.run.spec.id} ${timeline.byVisit}` : this.#run;
    if (timeline && run !== this.#run) {
      this.#first.value = "0";
      this.#last.value = String(timeline.count(timeline.last));
    }
    this.#run = run;
  }

  /** Show the fields that apply, and return what they ask for. It throws a Refusal if one is wrong. */
  read() {
    const { draw, file, steps } = KINDS[/** @type {keyof KINDS} */ (this.#kind.value)];
    const isGif = draw === animation;
    const mostPixels = isGif ? PIXELS.mostInGif : PIXELS.most;
    this.#showFields(Boolean(steps), isGif, mostPixels);
    const { positions, note } = this.#readSteps(isGif ? this.#most.frames : this.#most.steps, steps?.most);
    /** @param {HTMLInputElement} box */
    const side = (box) => wholeNumber(box, PIXELS.fewest, mostPixels);
    const named = NAMED_SIZES[this.#size.value];
    const size = !named ? typedSize(side(this.#width), side(this.#height)) : isGif ? halved(named) : named;
    const caption = this.#caption.value;
    const { length } = [...caption];
    if (length > LONGEST_CAPTION)
      refuse(this.#caption, `This caption has ${whole(length)} characters, and the most is ${LONGEST_CAPTION}.`);
    const format = isGif ? "GIF" : this.#format.value;
    return {
      draw,
      order: { size, caption, positions, titled: this.#titled.checked },
      format,
      file: `linclass-${file}.${format.toLowerCase()}`,
      perSecond: Number(this.#speed.value),
      summary: `${whole(size.width)} × ${whole(size.height)} pixels. ${note}`.trim(),
    };
  }

  /** @type {(hasSteps: boolean, isGif: boolean, mostPixels: number) => void} */
  #showFields(hasSteps, isGif, mostPixels) {
    /** @type {[Element | null, boolean][]} */
    const shown = [
      [this.#rows.range, hasSteps],
      [this.#most.steps.parentElement, !isGif],
      [this.#most.frames.parentElement, isGif],
      [this.#rows.speed, isGif],
      [this.#rows.pixels, this.#size.value === TYPED],
      [this.#rows.format, !isGif],
      // Panels bring their own headings.
      [this.#titled.parentElement, this.#kind.value !== "The board with its panels"],
    ];
    for (const [row, isShown] of shown) row?.toggleAttribute("hidden", !isShown);
    this.#limit.textContent = `Each from ${PIXELS.fewest} to ${whole(mostPixels)}.`;
    for (const box of this.element.querySelectorAll("[aria-invalid]")) box.removeAttribute("aria-invalid");
  }

  /** @type {(box: HTMLInputElement, most?: number) => {positions: number[], note: string}} */
  #readSteps(box, most) {
    const timeline = this.#timeline;
    if (!timeline || !most) return { positions: [], note: "" };
    const end = timeline.count(timeline.last);
    const first = wholeNumber(this.#first, 0, end - 1);
    const positions = spreadOver(timeline, first, wholeNumber(this.#last, first + 1, end), wholeNumber(box, 2, most));
    if (positions.length < 2)
      refuse(this.#last, `The replay kept no later ${nounOf(timeline)} in this range. Widen it.`);
    return { positions, note: describeSteps(timeline, positions) };
  }
}

/** @type {(box: Box, reason: string) => never} */
function refuse(box, reason) {
  setAttribute(box, "aria-invalid", true);
  throw new Refusal(reason);
}

/** @type {(box: HTMLInputElement, least: number, most: number) => number} */
function wholeNumber(box, least, most) {
  const typed = box.value.trim();
  const value = /^(\d+|\d{1,3}(,\d{3})+)$/.test(typed) ? Number(typed.replaceAll(",", "")) : NaN;
  if (value >= least && value <= most) return value;
  refuse(box, `“${box.getAttribute("aria-label")}” must be a whole number from ${whole(least)} to ${whole(most)}.`);
}
