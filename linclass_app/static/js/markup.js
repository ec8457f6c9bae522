// Turns the stage's markup (see linclass_app/stage/markup.py) into nodes. No text is ever parsed as HTML.

import { make } from "./dom.js";
import { katex, loadKatex } from "./resources.js";
import { markerIcon } from "./shapes.js";

/** @import { Stage } from "./stage.js" */

const TOKEN = /\\([\\$*[])|\*\*|\$((?:\\.|[^$\\])+)\$|\[\[(\d)(\.?)\]\]|\[\[-(\d)\]\]/g;

/**
 * @param {string} tex It may be a stranger's, so nothing in it is trusted or larger than `maxSize` ems.
 * @param {boolean} displayMode
 */
export function typeset(tex, displayMode = false) {
  const element = make("span", { class: "lc-tex" });
  const set = () => {
    try {
      katex.render(tex, element, { throwOnError: false, strict: false, trust: false, maxSize: 20, displayMode });
    } catch {
      element.textContent = tex; // the library is missing, or the formula is nested too deeply for it
    }
  };
  if (katex) set();
  else loadKatex().then(set);
  return element;
}

/**
 * @param {Stage} stage
 * @param {number} label
 * @param {boolean} [named]
 */
export function classChip({ session, theme }, label, named = true) {
  const name = session.document?.classes[label] ?? "";
  const words = make("span", { class: named ? "lc-name" : "lc-unseen" }, name);
  return make("span", { class: "lc-chip", title: name }, markerIcon(theme.lookOf(label)), words);
}

/** @param {number} series */
function swatch(series) {
  const line = `${series % 2 ? "dashed" : "solid"} var(--lc-series${series})`;
  return make("span", { class: "lc-swatch", "aria-hidden": "true", style: `--line: ${line}` });
}

/**
 * @param {Stage} stage
 * @param {string} markup
 */
export function render(stage, markup) {
  const fragment = document.createDocumentFragment();
  /** @type {ParentNode} */
  let parent = fragment;
  let done = 0;
  for (const match of markup.matchAll(TOKEN)) {
    const [token, escaped, tex, label, unnamed, series] = match;
    parent.append(markup.slice(done, match.index));
    done = match.index + token.length;
    if (escaped) parent.append(escaped);
    else if (tex) parent.append(typeset(tex));
    else if (label) parent.append(classChip(stage, Number(label), !unnamed));
    else if (series) parent.append(swatch(Number(series)));
    else parent = parent === fragment ? fragment.appendChild(make("strong")) : fragment;
  }
  parent.append(markup.slice(done));
  return fragment;
}

/**
 * Return a function that shows markup in `element`, and does nothing while neither it nor the class names change.
 * @param {Stage} stage
 * @param {HTMLElement} element
 * @returns {(markup: string) => void}
 */
export function showing(stage, element) {
  let last = "";
  return (markup) => {
    const { session, theme } = stage;
    const now = markup.includes("[[")
      ? [markup, theme.classLooks, ...(session.document?.classes ?? [])].join("\n")
      : markup;
    if (now !== last) element.replaceChildren(render(stage, markup));
    last = now;
  };
}
