// The buttons that save what the stage shows as a picture. Nothing goes to the server.

import { make } from "../browser/dom.js";
import { save } from "../browser/saving.js";
import { chartAsPng, chartsIn, sceneOf } from "./drawings.js";
import { allPlots, paperTheme } from "./figure.js";
import { asPng, asSvg, FAILURE } from "./files.js";
import { visiblePlots } from "./plots.js";

/**
 * @param {import("../stage.js").Stage} stage
 * @param {HTMLElement} parent
 * @param {string} subject Names the classifier, where the stage does not.
 */
export function addExportButtons(stage, parent, subject) {
  if (parent.querySelector(".lc-export") || !visiblePlots(stage).length) return;
  const failure = make("span", { role: "alert" });
  /** @type {(label: string, help: string, act: () => Promise<void>) => HTMLElement} */
  const control = (label, help, act) => {
    const button = make("button", { type: "button", class: "lc-button", title: help }, label);
    button.addEventListener("click", () => {
      failure.textContent = "";
      act().catch(() => (failure.textContent = FAILURE));
    });
    return button;
  };
  /** @type {(label: string, help: string, file: string, picture: () => Promise<Blob>) => HTMLElement} */
  const saver = (label, help, file, picture) =>
    control(label, help, async () => save(await picture(), `linclass-${file}`));
  const charts = chartsIn(stage.element).filter((chart) => !sceneOf(chart));
  const buttons = [
    saver("PNG", "The board as a picture for slides.", "board.png", () => asPng(allPlots(stage, subject))),
    saver("SVG", "The board as a drawing.", "board.svg", () => asSvg(allPlots(stage, subject))),
    ...charts.map((chart, i) =>
      saver(`Chart${charts.length > 1 ? ` ${i + 1}` : ""}`, "The chart as a picture for slides.", "chart.png", () =>
        chartAsPng(chart, paperTheme(stage)),
      ),
    ),
    control("Figure…", "Choose the panels, a caption and a size, or make a strip or a GIF of a replay.", async () => {
      const { openFigureDialog } = await import("./dialog.js");
      await openFigureDialog(stage, subject);
    }),
  ];
  parent.append(make("div", { class: "lc-export" }, ...buttons, failure));
}
