// One image with its caption. It is SVG, so it follows the theme, and figures and print have it at any size.

import { make, setAttribute } from "../browser/dom.js";
import { showing } from "../text/markup.js";

/** @import { Stage } from "../stage.js" */

/**
 * @typedef {object} Tile As linclass_app/stage/images.py makes it, with its shades unpacked.
 * @property {ArrayLike<number>} shades From −SHADES to SHADES, row by row.
 * @property {number[]} shape The height and the width.
 * @property {string} description
 * @property {string} caption
 * @property {(number | string)[]} colours
 * @property {string} [sign]
 * @property {[string, unknown] | null} [action]
 * @property {boolean} [chosen]
 * @property {string[]} [numbers] To write on the pixels, if there are very few.
 */

export const SHADES = 16;
const SVG = "http://www.w3.org/2000/svg";

/** @type {(shades: ArrayLike<number>, width: number) => Map<number, string>} The squares of each shade, as one path. */
function outlines(shades, width) {
  const paths = new Map();
  for (let i = 0; i < shades.length; i++) {
    if (shades[i]) paths.set(shades[i], `${paths.get(shades[i]) ?? ""}M${i % width} ${Math.floor(i / width)}h1v1h-1z`);
  }
  return paths;
}

/** @type {(number: string, index: number, shade: number, width: number) => SVGTextElement} */
function written(number, index, shade, width) {
  const text = document.createElementNS(SVG, "text");
  const place = { x: (index % width) + 0.5, y: Math.floor(index / width) + 0.65 };
  const look = {
    class: Math.abs(shade) > 0.75 * SHADES ? "lc-on-dark" : null,
    "font-size": 0.45,
    "text-anchor": "middle",
  };
  for (const [name, value] of Object.entries({ ...place, ...look })) setAttribute(text, name, value);
  text.textContent = number;
  return text;
}

/** @param {Stage} stage */
export function createTile(stage) {
  const svg = document.createElementNS(SVG, "svg");
  svg.setAttribute("role", "img");
  svg.setAttribute("shape-rendering", "crispEdges");
  const frames = { plain: make("div"), pressable: make("button", { type: "button", title: "Why this answer?" }) };
  const [sign, caption, figure] = [make("span", { class: "lc-sign" }), make("figcaption"), make("figure")];
  const showCaption = showing(stage, caption);
  /** @type {SVGPathElement[]} */
  const paths = [];

  /** @param {Tile} tile */
  function show({ shades, shape: [height, width], description, colours, action, chosen, ...words }) {
    const frame = action ? frames.pressable : frames.plain;
    if (svg.parentElement !== frame) {
      frame.append(svg);
      figure.replaceChildren(frame, caption);
    }
    setAttribute(frame, "aria-pressed", action ? Boolean(chosen) : null);
    frame.onclick = action ? () => stage.session.edit({ kind: "act", name: action[0], value: action[1] }) : null;
    setAttribute(svg, "viewBox", `0 0 ${width} ${height}`);
    setAttribute(svg, "aria-label", description);
    setAttribute(svg, "style", `--lc-positive: var(--lc-${colours[0]}); --lc-negative: var(--lc-${colours[1]})`);
    const drawn = [...outlines(shades, width)];
    for (const path of paths.splice(drawn.length)) path.remove();
    drawn.forEach(([shade, outline], i) => {
      const path = (paths[i] ??= svg.appendChild(document.createElementNS(SVG, "path")));
      setAttribute(path, "d", outline);
      setAttribute(path, "class", shade > 0 ? "lc-positive" : "lc-negative");
      setAttribute(path, "fill-opacity", Math.abs(shade) / SHADES);
    });
    for (const text of svg.querySelectorAll("text")) text.remove();
    svg.append(...(words.numbers ?? []).map((number, i) => written(number, i, shades[i], width)));
    if (sign.textContent !== (words.sign ?? "")) sign.textContent = words.sign ?? "";
    showCaption(words.caption);
  }
  return { element: make("div", { class: "lc-tile" }, sign, figure), show };
}
