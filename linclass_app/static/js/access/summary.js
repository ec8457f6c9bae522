// A plot's summary: the engine's description, and what the drawing adds to it now.

import { make, write } from "../browser/dom.js";
import { boundaries, isStraight, namedShapes } from "./mark_facts.js";
import { mistakeCount } from "./point_facts.js";
import { axisNames, capitalised, counted, placeWords } from "./words.js";

/** @import { Plot } from "../plot/plot.js" */

// Longer than a frame, so that a drag or a fast replay never pays for it.
const REST_MS = 150;

/** @type {(plot: Plot, shapes: {name: string, places: number[][]}[]) => string[]} */
function lineSentences(plot, shapes) {
  return shapes.map(({ name, places }) => {
    const [from, to] = places.map((place) => placeWords(plot, place));
    return `${capitalised(name.split(":")[0])} runs from ${from} to ${to}.`;
  });
}

/** @type {(plot: Plot) => string} Where the lines that have a meaning lie, such as a student's own. */
export function namedLines(plot) {
  const lines = plot.spec.marks.filter((/** @type {any} */ mark) => mark.type === "line" && mark.meaning);
  return lineSentences(plot, namedShapes(plot, lines)).join(" ");
}

/** @type {(plot: Plot) => string} */
function drawn(plot) {
  const { field, step, steps } = plot.spec;
  const mistakes = mistakeCount(plot);
  const boundary = isStraight(field) ? boundaries(plot, field) : [];
  const sentences = [
    step !== undefined && `Step ${step} of ${steps}.`,
    mistakes !== null && `${capitalised(counted(mistakes, "mistake"))}.`,
    ...lineSentences(
      plot,
      boundary.map(({ places }) => ({ name: "the boundary", places })),
    ),
    namedLines(plot),
  ];
  return sentences.filter(Boolean).join(" ");
}

/** @type {(plot: Plot) => string} */
function described(plot) {
  const { description, contents, step, steps } = plot.spec;
  // The engine describes the end of a run.
  if (step !== steps && contents) return contents;
  return description || `A plot of ${axisNames(plot).reverse().join(" against ")}.`;
}

/** @type {(plot: Plot) => string} */
export const summaryOf = (plot) => `${described(plot)} ${drawn(plot)}`.trim();

export class Summary {
  #id = `lc-${Math.random().toString(36).slice(2)}`;
  #words = make("span", { id: this.#id });
  // They are read when the plot gets the focus, and not each time that a reader passes it.
  #keys = make("span", { id: `${this.#id}-keys`, hidden: "" });
  element = make("p", { class: "lc-unseen" }, this.#words, this.#keys);
  /** What describes the plot. */
  ids = `${this.#words.id} ${this.#keys.id}`;
  #plot;
  #timer = 0;
  #last = { step: undefined, revision: 0 };

  /** @param {Plot} plot */
  constructor(plot) {
    this.#plot = plot;
  }

  /** @param {string | null} keys Those that work on the picture that the engine has just sent. */
  update(keys) {
    if (this.#plot.stage.session.holding) return;
    const words = described(this.#plot);
    if (!this.#words.textContent?.startsWith(words)) write(this.#words, words);
    write(this.#keys, keys ? `Keys. ${keys}` : "");
  }

  /** The plot has been drawn. */
  refreshSoon() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#refresh(), REST_MS);
  }

  dispose() {
    clearTimeout(this.#timer);
  }

  #refresh() {
    const { spec, stage } = this.#plot;
    const { holding, revision } = stage.session;
    if (holding) return this.refreshSoon();
    write(this.#words, summaryOf(this.#plot));
    // After an edit, its consequence is announced instead.
    const hasStepped = spec.step !== this.#last.step && revision === this.#last.revision;
    if (hasStepped) stage.announcer.say(drawn(this.#plot));
    this.#last = { step: spec.step, revision };
  }
}
