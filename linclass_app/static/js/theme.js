// Colours and sizes. They follow the host's theme and projector mode.

/** @import { Colour } from "./types.js" */

/**
 * @typedef {{light: string[], dark: string[]}} Palette The colours that classes can have.
 * @typedef {[number, number]} ClassStyle The places of a class's marker among the shapes, and of its colour in the palette.
 *
 * @typedef {object} Appearance What the host chooses.
 * @property {boolean} dark
 * @property {string} paper The CSS colour behind the stage.
 * @property {string} font A CSS list of font families.
 * @property {boolean} projector
 * @property {Palette} palette
 */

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

/**
 * Either of a scene's lists is empty while it has its usual order.
 * @param {number[]} markers Its `class_looks`.
 * @param {number[]} colours Its `class_colours`.
 * @returns {ClassStyle[]}
 */
export function classStylesOf(markers = [], colours = []) {
  return (colours.length ? colours : markers).map((colour, label) => [markers[label] ?? label, colour]);
}

/** Fires "change" when everything must be drawn again. */
export class Theme extends EventTarget {
  dark = false;
  projector = false;
  /** What type, markers and lines are multiplied by. */
  scale = 1;
  font = "sans-serif";
  /** @type {ClassStyle[]} */
  classStyles = [];
  /** @type {Map<string, ImageBitmap>} Markers and hatching, ready drawn in these colours and sizes. */
  sprites = new Map();
  /** @type {Record<string, string>} */
  #colours = {};
  #applied = "";
  /** @type {Partial<Appearance>} */
  #imposed = {};
  #element;
  #appearance;

  /**
   * @param {HTMLElement} element The stage's.
   * @param {Appearance} appearance
   * @param {AbortSignal} signal Ends the following of the window's size.
   */
  constructor(element, appearance, signal) {
    super();
    this.#element = element;
    this.#appearance = appearance;
    this.change({});
    window.addEventListener("resize", () => this.change({}), { signal });
  }

  /**
   * @param {Colour} colour
   * @param {ClassStyle[]} [classStyles] Those of another scene than the one shown.
   */
  colour(colour, classStyles = this.classStyles) {
    return (
      this.#colours[typeof colour === "number" ? (classStyles[colour]?.[1] ?? colour) : colour] ?? this.#colours.ink
    );
  }

  /** @type {(label: number) => ClassStyle} */
  styleOf(label) {
    return this.classStyles[label] ?? [label, label];
  }

  /** @type {(markers?: number[], colours?: number[]) => void} The shown scene's. */
  dress(markers, colours) {
    const classStyles = classStylesOf(markers, colours);
    if (String(classStyles) === String(this.classStyles)) return;
    this.classStyles = classStyles;
    this.sprites.clear();
    this.dispatchEvent(new Event("change"));
  }

  /**
   * The same palette on white paper, at the ordinary scale. It follows nothing.
   * @param {HTMLElement} element Is given its CSS properties.
   * @param {string} font
   */
  onPaper(element, font) {
    const appearance = { ...this.#appearance, dark: false, paper: "#ffffff", projector: false, font };
    return Object.assign(new Theme(element, appearance, AbortSignal.abort()), { classStyles: this.classStyles });
  }

  /** @param {Partial<Appearance>} appearance They stand in for the host's, until the next call. */
  impose(appearance) {
    this.#imposed = appearance;
    this.change({});
  }

  /** @param {Partial<Appearance>} appearance */
  change(appearance) {
    this.#appearance = { ...this.#appearance, ...appearance };
    const { dark, paper, font, projector, palette } = { ...this.#appearance, ...this.#imposed };
    const scale = projector ? Math.max(1.15, Math.min(window.innerHeight / 680, window.innerWidth / 1150)) : 1;
    const wanted = JSON.stringify([dark, paper, font, projector, palette, scale]);
    if (wanted === this.#applied) return;
    this.#applied = wanted;
    Object.assign(this, { dark, projector, scale, font });
    const named = dark ? DARK : LIGHT;
    const ink = dark ? "#ffffff" : "#000000";
    this.#colours = {
      ...Object.fromEntries((dark ? palette.dark : palette.light).entries()),
      ...named,
      ...(projector ? { ink, muted: named.ink } : {}),
      paper,
    };
    const properties = { ...this.#colours, font, scale: String(scale) };
    for (const [name, value] of Object.entries(properties)) this.#element.style.setProperty(`--lc-${name}`, value);
    this.#element.classList.toggle("lc-projector", projector);
    this.sprites.clear();
    this.dispatchEvent(new Event("change"));
  }
}
