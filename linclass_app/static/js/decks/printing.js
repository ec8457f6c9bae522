// The print view of a deck. The stage shows each step in turn, behind a cover, and a still copy is taken of it.

import { button, make, setDisabled } from "../dom.js";
import { CanvasPainter } from "../plot/painter.js";

/** @import { Stage } from "../stage.js" */

// Dots for each pixel of the screen, so that lines are sharp on paper.
const FINENESS = 3;
// An experiment is printed as far as it has come by then.
const LONGEST_WAIT_MS = 8000;
const ON_PAPER = { dark: false, paper: "#ffffff", projector: false };

const nextFrame = () => new Promise(requestAnimationFrame);

/** @param {Stage} stage */
async function untilDrawn({ element, session }) {
  await session.settled();
  const deadline = performance.now() + LONGEST_WAIT_MS;
  const isDrawn = () => session.isFinished && !element.querySelector(".lc-chart:not([data-drawn])");
  // A plot is drawn in the frame after its first layout, and may then ask for regions that fit it.
  for (let calm = 0; calm < 4 && performance.now() < deadline; calm = isDrawn() ? calm + 1 : 0) await nextFrame();
  await document.fonts.ready;
}

/** @type {(stage: Stage, number: number) => HTMLElement} */
function stillCopy(stage, number) {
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
  const menus = [...root.querySelectorAll("select")];
  copy.querySelectorAll("select").forEach((menu, i) => (menu.selectedIndex = menus[i].selectedIndex));
  for (const control of copy.querySelectorAll("input, select, button")) control.setAttribute("inert", "");
  const sheet = make("div", { class: "lc-stage", style: stage.element.getAttribute("style") ?? "" }, copy);
  return make("section", { class: "lc-container lc-printed-step" }, make("p", {}, `Step ${number}`), sheet);
}

/**
 * @param {Stage} stage
 * @param {import("./keeper.js").Keeper} keeper
 */
export function showPrintView(stage, keeper) {
  const { session } = stage;
  const { title, steps } = keeper.papers?.deck ?? {};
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
  const bar = make("header", {}, print, tick, state, close);
  const view = make("dialog", { class: "lc-print-view", role: "dialog", "aria-label": "Print view" }, bar, pages);
  view.style.fontFamily = stage.theme.font;

  async function fill() {
    const gesture = session.newGesture();
    const show = (/** @type {unknown} */ value) =>
      session.editOn(keeper.studio, { kind: "act", name: "deck.print", value, gesture });
    const { vantage } = stage.cues;
    setDisabled(print, (answers.disabled = true));
    pages.replaceChildren(make("h1", {}, title + (answers.checked ? ": with answers" : "")));
    stage.theme.impose(ON_PAPER);
    stage.element.parentElement?.classList.add("lc-being-printed");
    let refusal = "";
    for (let i = 0; i < steps.length && view.open && !refusal; i++) {
      state.textContent = `Drawing step ${i + 1} of ${steps.length}…`;
      refusal = await show([i, answers.checked]);
      await untilDrawn(stage);
      pages.append(stillCopy(stage, i + 1));
    }
    stage.element.parentElement?.classList.remove("lc-being-printed");
    stage.theme.impose({});
    stage.cues.expect({ ...vantage, key: `printed ${gesture}` }, session.page);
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
