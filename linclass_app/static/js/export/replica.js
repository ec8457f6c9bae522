// The stage's picture without its controls, laid out again at a figure's size. That happens in an unseen frame, where
// the stage's own style sheets apply as they would in a window of that size, and the host's do not.

import { make } from "../browser/dom.js";
import { chartAsDrawing, chartsIn } from "./drawings.js";
import { drawStill } from "./plots.js";
import { Transcript } from "./transcript.js";
import { FONT } from "./type.js";

/** @import { Stage } from "../stage.js" */
/** @import { Still } from "./plots.js" */
/** @import { Painters } from "./transcript.js" */
/** @import { Area, Face, Paint } from "./types.js" */

const STATIC = new URL("../../", import.meta.url).href;
// Those whose type is declared with `in_figures=False`.
const LEFT_OUT_BLOCKS = "[data-not-in-figures]";
// Inside the blocks that a figure does show.
const LEFT_OUT_DETAILS = `[hidden], canvas, .lc-secondary, .lc-button, .lc-start, .lc-copying, .lc-help, .lc-unseen,
  .lc-refusal, .lc-paper > *, .lc-chart > *, .katex-mathml, input[type=range], datalist, [role=row]:has(.lc-adding)`;
const LONG_TABLES = ".lc-scroller, [role=table]";
// What scrolls on the page must fit in a figure.
const MUST_FIT = `.lc-stage, .lc-panel, .lc-plot, .lc-findings, .lc-sheet-body, .lc-numbers, .lc-working,
  .lc-matrix > div, ${LONG_TABLES}`;
// The legend has the whole of a class's name.
const LONGEST_NAME = 16;
// Wide enough that the stage does not stack its parts, as it does on a phone.
const NARROWEST = 720;
const [GROWTH, MOST_GROWTHS] = [1.07, 13];

export class Replica {
  #stage = make("div", { class: "lc-stage lc-replica" });
  /** @type {Painters} */
  #painters = new Map();

  /**
   * @param {Stage} stage Is copied at once.
   * @param {Still[]} stills Its plots.
   */
  constructor(stage, stills) {
    const theme = stage.theme.onPaper(this.#stage, FONT);
    const root = /** @type {Element} */ (stage.element.querySelector(".lc-root"));
    const copy = this.#stage.appendChild(/** @type {Element} */ (root.cloneNode(true)));
    const copies = [...copy.querySelectorAll("*")];
    const twins = new Map([...root.querySelectorAll("*")].map((original, i) => [original, copies[i]]));
    /** @param {Element | null} original */
    const twin = (original) => /** @type {HTMLElement} */ (original && twins.get(original));

    for (const still of stills) {
      const paper = twin(still.plot.area.parentElement);
      paper.classList.toggle("lc-board", Boolean(still.spec.editable));
      this.#painters.set(
        paper,
        async (area) => (painter) => drawStill(painter, { ...still, title: "", caption: "" }, area),
      );
    }
    // A projector hides some plots, and those have not been drawn.
    for (const paper of copy.querySelectorAll(".lc-paper"))
      if (!this.#painters.has(paper)) paper.parentElement?.remove();
    for (const chart of chartsIn(root)) {
      this.#painters.set(twin(chart), async (area) => {
        const drawing = await chartAsDrawing(chart, theme, area);
        return (painter) => painter.drawing(drawing, area);
      });
    }
    for (const row of rowsOutOfSight(root)) twin(row).remove();
    for (const name of copy.querySelectorAll(".lc-name")) name.textContent = shortened(name.textContent ?? "");
    for (const heading of root.querySelectorAll(".lc-heading")) twin(heading).append(addedByStyle(heading));
    for (const unwanted of copy.querySelectorAll(`${LEFT_OUT_BLOCKS}, ${LEFT_OUT_DETAILS}`)) unwanted.remove();
    for (const box of root.querySelectorAll("input, select")) twin(box).replaceWith(valueOf(box));
    for (const words of copy.querySelectorAll("[style*=min-height]")) {
      /** @type {HTMLElement} */ (words).style.minHeight = "";
    }
    for (const group of [...copy.querySelectorAll(".lc-row, .lc-column, .lc-fold")].reverse()) {
      if (!group.textContent && !group.querySelector(".lc-paper, .lc-chart")) group.remove();
    }
  }

  /**
   * @param {(zoom: number) => Area} roomAt The zoom grows until everything fits.
   * @returns {Promise<{paint: Paint, zoom: number, faces: Face[]}>}
   */
  async layOut(roomAt) {
    const frame = make("iframe", { srcdoc: "<!doctype html>", "aria-hidden": "true", tabindex: -1 });
    Object.assign(frame.style, {
      position: "fixed",
      top: 0,
      left: 0,
      border: 0,
      maxWidth: "none",
      visibility: "hidden",
    });
    try {
      await loaded(document.body.appendChild(frame));
      const { head, body, fonts } = /** @type {Document} */ (frame.contentDocument);
      await Promise.all(
        styleSheets().map((href) => loaded(head.appendChild(make("link", { rel: "stylesheet", href })))),
      );
      body.append(make("div", { class: "lc-container" }, this.#stage));
      let zoom = Math.max(1, NARROWEST / roomAt(1).width);
      for (let growths = 0; ; growths++, zoom *= GROWTH) {
        const { width, height } = roomAt(zoom);
        Object.assign(frame.style, { width: `${width}px`, height: `${height}px` });
        // Only a layout makes the frame ask for the fonts of its formulas.
        this.#stage.getBoundingClientRect();
        await Promise.allSettled([...fonts].filter(({ status }) => status === "loading").map((font) => font.loaded));
        if (growths === MOST_GROWTHS || this.#fits()) break;
      }
      const transcript = new Transcript(this.#painters);
      const [paint, { left, top }] = [await transcript.of(this.#stage), roomAt(zoom)];
      return { paint: (painter) => painter.shifted(left, top, () => paint(painter)), zoom, faces: transcript.faces };
    } finally {
      frame.remove();
    }
  }

  #fits() {
    return [...this.#stage.ownerDocument.querySelectorAll(MUST_FIT)].every(
      (part) => part.scrollHeight <= part.clientHeight + 2 && part.scrollWidth <= part.clientWidth + 2,
    );
  }
}

/** @param {HTMLElement} element */
function loaded(element) {
  return new Promise((onload, onerror) => Object.assign(element, { onload, onerror }));
}

function styleSheets() {
  const last = `${STATIC}css/export.css`;
  const own = [...document.styleSheets].map(({ href }) => href ?? "").filter((href) => href.startsWith(STATIC));
  return [...own.filter((href) => href !== last), last];
}

/** @param {Element} root Of a long table, a figure has the rows that the screen does. */
function rowsOutOfSight(root) {
  return [...root.querySelectorAll(LONG_TABLES)].flatMap((table) => {
    const { top, bottom } = table.getBoundingClientRect();
    return [...table.querySelectorAll(":is(tbody, [role=rowgroup]) > *")].filter((row) => {
      const place = row.getBoundingClientRect();
      return place.top < top || place.bottom > bottom + 1;
    });
  });
}

/** @param {string} name */
function shortened(name) {
  const letters = [...name];
  return letters.length > LONGEST_NAME ? `${letters.slice(0, LONGEST_NAME - 1).join("")}…` : name;
}

/** @param {Element} heading Return what a style sheet writes after it, such as that a replay is midway. */
function addedByStyle(heading) {
  return /^"(.*)"$/.exec(getComputedStyle(heading, "::after").content)?.[1] ?? "";
}

/** @param {Element} box An input or a menu. */
function valueOf(box) {
  const { type, value, checked, selectedOptions } =
    /** @type {HTMLInputElement & {selectedOptions?: HTMLOptionElement[]}} */ (box);
  const words = type === "checkbox" ? (checked ? "yes" : "") : (selectedOptions?.[0]?.text ?? value);
  return make("span", { class: "lc-value" }, words);
}
