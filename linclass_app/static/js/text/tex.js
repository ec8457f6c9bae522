// Typesetting TeX, which may be a stranger's. What could freeze or crash the tab is shown as it was typed.

import { make } from "../browser/dom.js";
import { katex, loadKatex } from "../browser/resources.js";

// Levels of elements. A fraction takes seven, and some hundreds crash a browser's layout.
const DEEPEST = 200;
// The most characters that a formula's own commands may expand to.
const LONGEST_EXPANSION = 20_000;
const KATEX_EXPANSIONS = 1000;
const DEFINITION = /\\([gex]?def|(new|renew|provide)command)(?![a-z])/;
// With any of these, a definition can double its formula at each expansion.
const DOUBLING = /#[#\d]|\\([ex]def|expandafter)(?![a-z])/;
// KaTeX makes every column that this asks for.
const MANY_COLUMNS = /\\begin\s*\{aligne?d?at\*?\}(?!\s*\{?\d\d?\}?[^\d])/;

/** @type {(element: Element, levels: number) => boolean} */
function isDeeperThan(element, levels) {
  return levels < 0 || [...element.children].some((child) => isDeeperThan(child, levels - 1));
}

/** @type {(tex: string, displayMode: boolean) => Node | string} */
function rendered(tex, displayMode) {
  const defines = DEFINITION.test(tex);
  if (MANY_COLUMNS.test(tex) || (defines && DOUBLING.test(tex))) return tex;
  const maxExpand = defines ? Math.min(KATEX_EXPANSIONS, LONGEST_EXPANSION / tex.length) : KATEX_EXPANSIONS;
  // Outside the document, so that nothing is laid out before it has been checked.
  const holder = make("span");
  try {
    katex.render(tex, holder, {
      throwOnError: false,
      strict: false,
      trust: false,
      maxSize: 20,
      maxExpand,
      displayMode,
    });
  } catch {
    return tex; // the library is missing, or the formula is nested too deeply for it
  }
  // MathML gives no name to what holds it, such as a table's heading.
  const math = holder.querySelector("math");
  math?.setAttribute("title", math.querySelector("semantics > *")?.textContent ?? "");
  return isDeeperThan(holder, DEEPEST) ? tex : holder.children[0];
}

/**
 * @param {string} tex
 * @param {boolean} displayMode
 */
export function typeset(tex, displayMode = false) {
  const element = make("span", { class: "lc-tex" });
  const fill = () => element.replaceChildren(rendered(tex, displayMode));
  if (katex) fill();
  else loadKatex().then(fill);
  return element;
}
