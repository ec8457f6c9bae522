// Colours and sizes. They follow Streamlit's theme and projector mode.

/** @import { Colour, Mount } from "./types.js" */

const LIGHT = {
  ...{ ink: "#1c2230", muted: "#566074", grid: "#d5dae3", accent: "#5b2fc9", good: "#14713d", bad: "#b3261e" },
  ...{ series0: "#1c2230", series1: "#8e24aa", series2: "#00796b", series3: "#c62828", series4: "#7a5c00" },
  series5: "#3949ab",
};
const DARK = {
  ...{ ink: "#f2f4f8", muted: "#a9b2c4", grid: "#363d4c", accent: "#c3a6ff", good: "#6fdc9b", bad: "#ff8a80" },
  ...{ series0: "#f2f4f8", series1: "#e08cf5", series2: "#4dd9c6", series3: "#ff7b72", series4: "#e8c64a" },
  series5: "#9fa8ff",
};

/** Fires "change" when everything must be drawn again. */
class Theme extends EventTarget {
  dark = false;
  projector = false;
  /** What type, markers and lines are multiplied by. */
  scale = 1;
  font = "sans-serif";
  /** @type {Record<string, string>} */
  #colours = {};

  /** @param {Colour} colour */
  colour(colour) {
    return this.#colours[colour] ?? this.#colours.ink;
  }

  /**
   * @param {HTMLElement} stage
   * @param {Mount} mount
   */
  follow(stage, { palette, projector }) {
    const page = getComputedStyle(document.querySelector(".stApp") ?? document.body);
    const [red, green, blue] = (page.backgroundColor.match(/[\d.]+/g) ?? []).map(Number);
    const dark = red + green + blue < 384;
    const scale = projector ? Math.max(1.15, Math.min(window.innerHeight / 680, window.innerWidth / 1150)) : 1;
    if (page.backgroundColor === this.#colours.paper && scale === this.scale) return;
    Object.assign(this, { dark, projector, scale, font: page.fontFamily });
    const named = dark ? DARK : LIGHT;
    const ink = dark ? "#ffffff" : "#000000";
    this.#colours = {
      ...Object.fromEntries((dark ? palette.dark : palette.light).entries()),
      ...named,
      ...(projector ? { ink, muted: named.ink } : {}),
      paper: page.backgroundColor,
    };
    for (const [name, value] of Object.entries(this.#colours)) stage.style.setProperty(`--lc-${name}`, value);
    stage.style.setProperty("--lc-scale", String(scale));
    this.dispatchEvent(new Event("change"));
  }
}

export const theme = new Theme();
