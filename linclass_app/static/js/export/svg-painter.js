// A plot's drawing operations (see plot/painter.js), as SVG 1.1 that slide and drawing programs can read.

import { drawStamp } from "../plot/painter.js";
import { FONT } from "./type.js";

/** @import { Stamp, Style, TextStyle } from "../plot/painter.js" */
/** @import { Theme } from "../theme.js" */
/** @import { Colour } from "../types.js" */
/** @import { Area, Drawing, Face, Ink } from "./types.js" */

const SVG = "http://www.w3.org/2000/svg";
const XLINK = "http://www.w3.org/1999/xlink";
const ANCHORS = { left: "start", center: "middle", right: "end" };

/** @param {number} value */
const brief = (value) => Number(value.toFixed(2));

/** @param {string} words XML has no way to write these code points. */
const writable = (words) => words.replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, "\ufffd");

/** @param {Area} area */
function placed({ left, top, width, height }) {
  return { x: brief(left), y: brief(top), width: brief(width), height: brief(height) };
}

export class SvgPainter {
  #root = document.createElementNS(SVG, "svg");
  /** @type {Element} Where new elements go. */
  #parent = this.#root;
  #definitions = this.#add("defs", {});
  /** @type {Map<string, string>} */
  #ids = new Map();

  /**
   * @param {Theme} theme
   * @param {number} width
   * @param {number} height
   * @param {{width: number, height: number}} pixels The size at which the file opens.
   */
  constructor(theme, width, height, pixels) {
    this.theme = theme;
    const viewBox = `0 0 ${brief(width)} ${brief(height)}`;
    const attributes = { width: pixels.width, height: pixels.height, viewBox, "font-family": FONT };
    for (const [name, value] of Object.entries(attributes)) this.#root.setAttribute(name, String(value));
    this.#root.setAttribute("stroke-linejoin", "round");
    this.#root.setAttributeNS("http://www.w3.org/2000/xmlns/", "xmlns:xlink", XLINK);
    this.#add("rect", { width, height, fill: this.theme.colour("paper") });
  }

  source() {
    return new XMLSerializer().serializeToString(this.#root);
  }

  /** @param {string} words */
  describe(words) {
    this.#add("desc", {}).textContent = writable(words);
  }

  /** @param {string} rules */
  style(rules) {
    if (rules) this.#inside(this.#definitions, () => (this.#add("style", {}).textContent = rules));
  }

  /**
   * @param {number[][]} paths
   * @param {Style} style
   */
  shape(paths, { colour = "ink", width = 1.5, opacity = 1, fill = 0, hatched, dashed, closed }) {
    const drawable = paths.filter((path) => path.length > 2 && path.every(Number.isFinite));
    if (!drawable.length) return;
    const inside = fill && { "fill-opacity": fill, "fill-rule": "evenodd" };
    const outline = width && {
      stroke: this.theme.colour(colour),
      "stroke-width": brief(width * this.theme.scale),
      "stroke-opacity": opacity,
      ...(dashed && { "stroke-dasharray": `${6 * this.theme.scale} ${5 * this.theme.scale}` }),
    };
    this.#add("path", {
      d: drawable.map((path) => `M${Array.from(path, brief).join(" ")}${closed ? "Z" : ""}`).join(""),
      fill: !fill ? "none" : hatched ? `url(#${this.#hatching(colour)})` : this.theme.colour(colour),
      ...inside,
      ...outline,
    });
  }

  /**
   * @param {number[]} pixels
   * @param {Stamp} stamp
   */
  stamps(pixels, stamp) {
    const { opacity = 1, ...shape } = stamp;
    const id = this.#defined(JSON.stringify(shape), "g", {}, () => drawStamp(this, stamp));
    this.#inside(this.#add("g", { opacity }), () => {
      for (let i = 0; i < pixels.length; i += 2) {
        this.#add("use", { x: brief(pixels[i]), y: brief(pixels[i + 1]), "xlink:href": `#${id}` });
      }
    });
  }

  /**
   * @param {string} words
   * @param {number} x
   * @param {number} y The middle of the line.
   * @param {TextStyle} style
   */
  text(words, x, y, { colour = "ink", size = 12, align = "center", upright, strong }) {
    if (!words) return;
    const attributes = {
      transform: `translate(${brief(x)} ${brief(y)})${upright ? " rotate(-90)" : ""}`,
      // Slide programs ignore dominant-baseline and paint-order, hence this offset and a separate halo.
      y: brief(0.35 * size * this.theme.scale),
      "font-size": brief(size * this.theme.scale),
      "font-weight": strong ? "bold" : "normal",
      "text-anchor": ANCHORS[align],
      fill: this.theme.colour(colour),
    };
    const halo = { stroke: this.theme.colour("paper"), "stroke-width": 4 * this.theme.scale };
    for (const layer of strong ? [halo, {}] : [{}]) {
      this.#add("text", { ...attributes, ...layer }).textContent = writable(words);
    }
  }

  /** @type {(words: string, x: number, baseline: number, face: Face, ink: Ink) => void} */
  lettering(words, x, baseline, { family, size, weight, slant }, { colour, opacity }) {
    const font = { "font-family": family, "font-size": brief(size), "font-weight": weight, "font-style": slant };
    const place = { x: brief(x), y: brief(baseline) };
    this.#add("text", { ...place, ...font, fill: colour, opacity }).textContent = writable(words);
  }

  /** @type {(area: Area, ink: Ink) => void} */
  patch(area, { colour, opacity }) {
    this.#add("rect", { ...placed(area), fill: colour, opacity });
  }

  /** @type {(drawing: Drawing, area: Area) => void} */
  drawing({ svg }, { left, top }) {
    this.shifted(left, top, () => this.#parent.append(svg.cloneNode(true)));
  }

  /**
   * @param {HTMLCanvasElement} image
   * @param {number[]} corners
   */
  image(image, [x, y, right, bottom]) {
    const place = { x, y, width: right - x, height: bottom - y, preserveAspectRatio: "none" };
    this.#add("image", { ...place, "xlink:href": image.toDataURL() });
  }

  /**
   * @param {Area} area
   * @param {() => void} draw
   */
  clipped(area, draw) {
    const box = placed(area);
    const id = this.#defined(JSON.stringify(box), "clipPath", {}, () => this.#add("rect", box));
    this.#inside(this.#add("g", { "clip-path": `url(#${id})` }), draw);
  }

  /**
   * @param {number} x
   * @param {number} y
   * @param {() => void} draw
   */
  shifted(x, y, draw) {
    this.#inside(this.#add("g", { transform: `translate(${brief(x)} ${brief(y)})` }), draw);
  }

  /** @param {Colour} colour */
  #hatching(colour) {
    const size = 8 * this.theme.scale;
    const stripes = [-size, 0, size].map((shift) => [shift - size, 2 * size, shift + 2 * size, -size]);
    const tile = { width: size, height: size, patternUnits: "userSpaceOnUse" };
    return this.#defined(`hatching ${colour}`, "pattern", tile, () => this.shape(stripes, { colour, width: 1.2 }));
  }

  /**
   * Return the id of a definition, which is drawn the first time it is asked for.
   * @param {string} key
   * @param {string} tag
   * @param {object} attributes
   * @param {() => void} draw
   */
  #defined(key, tag, attributes, draw) {
    let id = this.#ids.get(key);
    if (!id) {
      this.#ids.set(key, (id = `part${this.#ids.size}`));
      this.#inside(this.#definitions, () => this.#inside(this.#add(tag, { id, ...attributes }), draw));
    }
    return id;
  }

  /**
   * @param {Element} parent
   * @param {() => void} draw
   */
  #inside(parent, draw) {
    const outer = this.#parent;
    this.#parent = parent;
    draw();
    this.#parent = outer;
  }

  /**
   * @param {string} tag
   * @param {object} attributes
   */
  #add(tag, attributes) {
    const element = this.#parent.appendChild(document.createElementNS(SVG, tag));
    for (const [name, value] of Object.entries(attributes)) {
      element.setAttributeNS(name.startsWith("xlink:") ? XLINK : null, name, String(value));
    }
    return element;
  }
}
