// Laid-out HTML as a painter's operations: backgrounds, borders, and each line of text where the browser put it.
// An SVG's foreignObject would be shorter, but slide and drawing programs cannot read one.

import { inlineDrawing } from "./drawings.js";
import { penOf } from "./legend.js";
import { ascent, fontOf } from "./type.js";

/** @import { Area, Face, Ink, Paint } from "./types.js" */
/** @typedef {Map<Element, (area: Area) => Promise<Paint>>} Painters For the elements that paint themselves. */

export class Transcript {
  /** @type {Map<string, Face>} */
  #faces = new Map();
  #painters;

  /** @param {Painters} painters */
  constructor(painters) {
    this.#painters = painters;
  }

  get faces() {
    return [...this.#faces.values()];
  }

  /** @type {(element: Element) => Promise<Paint>} */
  async of(element) {
    const style = getComputedStyle(element);
    const area = areaOf(element.getBoundingClientRect());
    if (style.display === "none" || style.clipPath !== "none") return () => {};
    const own = this.#painters.get(element);
    if (own) return own(area);
    if (element.matches("svg")) {
      const drawing = await inlineDrawing(element);
      return (painter) => painter.drawing(drawing, area);
    }
    if (element.matches(".lc-swatch")) {
      const [pen, y] = [penOf(element), area.top + area.height / 2];
      return (painter) => painter.shape([[area.left, y, area.left + area.width, y]], { ...pen, width: 2.5 });
    }
    const clips = style.overflowX !== "visible" && style.display !== "inline";
    const parts = await Promise.all(
      [...element.childNodes].map((child) =>
        child.nodeType === Node.TEXT_NODE
          ? this.#lettering(/** @type {Text} */ (child), style)
          : this.of(/** @type {Element} */ (child)),
      ),
    );
    const patches = patchesOf(area, style);
    return (painter) => {
      for (const patch of patches) painter.patch(...patch);
      const contents = () => parts.forEach((part) => part(painter));
      if (clips) painter.clipped(area, contents);
      else contents();
    };
  }

  /** @type {(text: Text, style: CSSStyleDeclaration) => Promise<Paint>} */
  async #lettering(text, { fontFamily: family, fontSize, fontWeight: weight, fontStyle: slant, color }) {
    const [face, ink, lines] = [{ family, size: parseFloat(fontSize), weight, slant }, inkOf(color), linesOf(text)];
    if (!lines.length || !ink.opacity) return () => {};
    this.#faces.set(fontOf(face), face);
    // A canvas has the fonts of the page, not of the frame.
    await document.fonts.load(fontOf(face));
    const above = ascent(face);
    return (painter) => {
      for (const { words, area } of lines)
        painter.lettering(words, area.left, area.top + above * area.height, face, ink);
    };
  }
}

/** @type {(rectangle: DOMRect) => Area} */
const areaOf = ({ left, top, width, height }) => ({ left, top, width, height });

/** @type {(computed: string) => Ink} Browsers write a mixed colour as `color(srgb …)`, which SVG 1.1 lacks. */
function inkOf(computed) {
  const [red, green, blue, opacity = 1] = (computed.match(/[\d.]+(e-\d+)?/g) ?? []).map(Number);
  const full = computed.startsWith("color(") ? 255 : 1;
  return { colour: `rgb(${[red, green, blue].map((part) => Math.round(part * full))})`, opacity };
}

/** @type {(area: Area, style: CSSStyleDeclaration) => [Area, Ink][]} The background and the borders. */
function patchesOf(area, style) {
  const sides = ["top", "right", "bottom", "left"];
  const [top, right, bottom, left] = sides.map((side) => parseFloat(style.getPropertyValue(`border-${side}-width`)));
  const borders = [
    { ...area, height: top },
    { ...area, left: area.left + area.width - right, width: right },
    { ...area, top: area.top + area.height - bottom, height: bottom },
    { ...area, width: left },
  ];
  const colours = [style.backgroundColor, ...sides.map((side) => style.getPropertyValue(`border-${side}-color`))];
  /** @type {[Area, Ink][]} */
  const patches = [area, ...borders].map((patch, i) => [patch, inkOf(colours[i])]);
  return patches.filter(([{ width, height }, { opacity }]) => width && height && opacity);
}

/** @param {Text} text Return the part of it on each line, without the spaces at the ends. */
function linesOf(text) {
  const range = text.ownerDocument.createRange();
  /** @type {{start: number, end: number, area: Area}[]} */
  const lines = [];
  for (const { 0: letter, index: start } of text.data.matchAll(/[^\s\u200b]/gu)) {
    const end = start + letter.length;
    range.setStart(text, start);
    range.setEnd(text, end);
    // WebKit gives the first letter of a line an empty rectangle on the line before, too.
    const place = [...range.getClientRects()].at(-1);
    if (!place) continue;
    const line = lines.at(-1);
    if (!line || place.top > line.area.top + line.area.height / 2) lines.push({ start, end, area: areaOf(place) });
    else Object.assign(line, { end, area: { ...line.area, left: Math.min(line.area.left, place.left) } });
  }
  return lines.map(({ start, end, area }) => ({ words: text.data.slice(start, end).replace(/ +/g, " "), area }));
}
