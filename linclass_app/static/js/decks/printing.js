// The print view of a deck. The stage shows each step in turn, behind a cover, and a still copy is taken of it.

import { button, make, setDisabled } from "../browser/dom.js";
import { chartAsPng, chartsIn, sceneOf } from "../export/drawings.js";
import { CanvasPainter } from "../plot/painter.js";

/** @import { Stage } from "../stage.js" */
/** @typedef {{title: string, steps: number, hasAnswers: boolean}} Printable */

// Dots for each pixel of the screen, so that lines are sharp on paper.
const FINENESS = 3;
const ON_PAPER = { dark: false, paper: "#ffffff", projector: false };

const nextFrame = () => new Promise(requestAnimationFrame);
/** @param {any} element A chart's. */
const isBeingDrawn = (element) => element.chart.isBeingDrawn;

/** @type {(stage: Stage, view: HTMLDialogElement) => Promise<void>} Or until the view is closed. */
async function untilDrawn({ element, session }, view) {
  await session.settled();
  const isDrawn = () => session.isFinished && ![...element.querySelectorAll(".lc-chart")].some(isBeingDrawn);
  // A plot is drawn in the frame after its first layout, and may then ask for regions that fit it.
  for (let calm = 0; calm < 4 && view.open; calm = isDrawn() ? calm + 1 : 0) await nextFrame();
  await document.fonts.ready;
}

/**
 * A 3-D view is on a WebGL canvas, whose copy is blank.
 * @type {(stage: Stage, root: Element, copy: Element) => Promise<void>}
 */
async function copySolids(stage, root, copy) {
  const copies = chartsIn(copy);
  for (const [i, chart] of chartsIn(root).entries()) {
    if (!sceneOf(chart)) continue;
    const src = URL.createObjectURL(await chartAsPng(chart, stage.theme, chart.clientWidth, chart.clientHeight));
    const picture = make("img", { src, alt: "", width: chart.clientWidth });
    await picture.decode();
    URL.revokeObjectURL(src);
    copies[i].replaceChildren(picture);
  }
}

/** @param {Element} step Paper does not scroll, so a formula or a table that is too wide is made smaller. */
function shrinkWideParts(step) {
  for (const part of /** @type {NodeListOf<HTMLElement>} */ (step.querySelectorAll(".lc-tex, table"))) {
    const holder = part.parentElement?.closest("p, li, div");
    const pieces = part.matches("table") ? [part] : [...part.querySelectorAll(".katex-html > *")];
    const boxes = pieces.map((piece) => piece.getBoundingClientRect());
    const width = Math.max(...boxes.map(({ right }) => right)) - Math.min(...boxes.map(({ left }) => left));
    if (!holder || width <= holder.clientWidth + 1) continue;
    // Not by the font's size, which a browser will not lower below its minimum.
    part.classList.add("lc-shrunk");
    part.style.scale = String(holder.clientWidth / part.offsetWidth);
  }
}

/** @type {(stage: Stage, number: number) => Promise<HTMLElement>} */
async function stillCopy(stage, number) {
  const root = /** @type {HTMLElement} */ (stage.element.querySelector(".lc-root"));
  const copy = /** @type {HTMLElement} */ (root.cloneNode(true));
  const plots = [...stage.plots.values()];
  const copies = [...copy.querySelectorAll(".lc-plot")];
  root.querySelectorAll(".lc-plot").forEach((element, i) => {
    const plot = plots.find((each) => each.element === element);
    if (!plot?.size[0]) return;
    const canvas = make("canvas");
    const spec = { ...plot.spec, marks: [...plot.spec.marks, ...plot.followingMarks] };
    plot.paint(new CanvasPainter(stage.theme, canvas, ...plot.size, FINENESS), plot.projection, spec);
    const picture = make("img", { src: canvas.toDataURL(), alt: plot.spec.description, width: plot.size[0] });
    copies[i].querySelector(".lc-paper")?.replaceWith(picture);
  });
  await copySolids(stage, root, copy);
  const menus = [...root.querySelectorAll("select")];
  copy.querySelectorAll("select").forEach((menu, i) => (menu.selectedIndex = menus[i].selectedIndex));
  for (const control of copy.querySelectorAll("input, select, button")) control.setAttribute("inert", "");
  const sheet = make("div", { class: "lc-stage", style: stage.element.getAttribute("style") ?? "" }, copy);
  return make("section", { class: "lc-container lc-printed-step" }, make("p", {}, `Step ${number}`), sheet);
}

/**
 * @param {Stage} stage
 * @param {Printable} deck
 */
export function showPrintView(stage, { title, steps, hasAnswers }) {
  const { session } = stage;
  const place = { page: session.page, scene: session.scene };
  const state = make("span", { role: "status" });
  const pages = make("div");
  const answers = make("input", { type: "checkbox" });
  const print = button({ label: "Print", icon: "print", help: "Print it, or save it as a PDF." }, () => window.print());
  const close = button({ label: "Close", icon: "close" }, () => view.close());
  const tick = make(
    "label",
    { class: "lc-switch", title: "Reveal the fits and the worked answers." },
    answers,
    "With answers",
  );
  const bar = make("header", {}, print, hasAnswers ? tick : "", state, close);
  const view = make("dialog", { class: "lc-print-view", role: "dialog", "aria-label": "Print view" }, bar, pages);
  view.style.fontFamily = stage.theme.font;

  async function fill() {
    const gesture = session.newGesture();
    const show = (/** @type {unknown} */ value) =>
      session.editOn(place, { kind: "act", name: "deck.print", value, gesture });
    const viewState = stage.viewStates.current;
    setDisabled(print, (answers.disabled = true));
    pages.replaceChildren(make("h1", {}, title + (answers.checked ? ": with answers" : "")));
    stage.theme.impose(ON_PAPER);
    stage.element.parentElement?.classList.add("lc-being-printed");
    let refusal = "";
    for (let i = 0; i < steps && view.open && !refusal; i++) {
      state.textContent = `Drawing step ${i + 1} of ${steps}…`;
      refusal = await show([i, answers.checked]);
      await untilDrawn(stage, view);
      shrinkWideParts(pages.appendChild(await stillCopy(stage, i + 1)));
    }
    stage.element.parentElement?.classList.remove("lc-being-printed");
    stage.theme.impose({});
    stage.viewStates.expect({ ...viewState, key: `printed ${gesture}` }, session.page);
    await show(null);
    state.textContent = refusal;
    setDisabled(print, (answers.disabled = false));
  }

  answers.onchange = fill;
  view.onclose = () => view.remove();
  window.addEventListener("popstate", () => view.close(), { once: true });
  document.body.append(view);
  view.showModal();
  fill();
}
