// Turns the stage's markup (see linclass_app/stage/markup.py) into nodes. No text is ever parsed as HTML.

import { make } from "../browser/dom.js";
import { byDevice, byTool } from "./hints.js";
import { markerIcon } from "../plot/shapes.js";
import { TERM, glossaryTerm } from "./term.js";
import { typeset } from "./tex.js";

/** @import { Stage } from "../stage.js" */

const TOKENS = [
  /\\(?<escaped>[\\$*[‹])/,
  /\*\*/,
  /\$(?<tex>(?:\\.|[^$\\])+)\$/,
  /\[\[(?<label>\d)(?<unnamed>\.?)\]\]/,
  /\[\[-(?<series>\d)\]\]/,
  /\[\[(?<mouse>[\w .]+)\|(?<touch>[\w .]*)\]\]/,
  /\[\[(?<tools>[a-z ]+):(?<withTools>.*?):\]\]/,
  TERM,
];
const TOKEN = new RegExp(TOKENS.map(({ source }) => source).join("|"), "g");

/** @param {string} text Protect a user's words from being read as markup. */
export function plain(text) {
  return text.replace(/[\\$*[]/g, "\\$&");
}

/**
 * @param {Stage} stage
 * @param {number} label
 * @param {boolean} [named]
 */
export function classChip({ session, theme }, label, named = true) {
  const name = session.document?.classes[label] ?? "";
  const words = make("span", { class: named ? "lc-name" : "lc-unseen" }, name);
  return make("span", { class: "lc-chip", title: name }, markerIcon(theme.styleOf(label)), words);
}

/** @param {number} series */
function swatch(series) {
  const line = `${series % 2 ? "dashed" : "solid"} var(--lc-series${series})`;
  // As a plot's table names it.
  const name = `colour ${series + 1}`;
  return make("span", { class: "lc-swatch", role: "img", "aria-label": name, style: `--line: ${line}` });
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
    const { escaped, tex, label, unnamed, series, mouse, touch, tools, withTools, words, term } = match.groups ?? {};
    parent.append(markup.slice(done, match.index));
    done = match.index + match[0].length;
    if (escaped) parent.append(escaped);
    else if (tex) parent.append(typeset(tex));
    else if (label) parent.append(classChip(stage, Number(label), !unnamed));
    else if (series) parent.append(swatch(Number(series)));
    else if (mouse) parent.append(byDevice(mouse, touch));
    else if (tools) parent.append(render(stage, byTool(stage.toolbox.tool, tools, withTools)));
    else if (words) parent.append(glossaryTerm(words, term, stage.opensTerms));
    else parent = parent === fragment ? fragment.appendChild(make("strong")) : fragment;
  }
  parent.append(markup.slice(done));
  return fragment;
}

/**
 * Return a function that shows markup in `element`, and does nothing while it, the classes and the tool stay the same.
 * @param {Stage} stage
 * @param {HTMLElement} element
 * @returns {(markup: string) => void}
 */
export function showing(stage, element) {
  let last = "";
  let shown = "";
  const toolChanged = () => element.isConnected && show(shown);
  /** @param {string} markup */
  function show(markup) {
    const { session, theme, toolbox } = stage;
    const now = [markup];
    if (markup.includes("[[")) now.push(String(theme.classStyles), ...(session.document?.classes ?? []));
    if (markup.includes(":]]")) {
      now.push(toolbox.tool);
      toolbox.addEventListener("change", toolChanged, { once: true });
    }
    if (now.join("\n") !== last) element.replaceChildren(render(stage, markup));
    last = now.join("\n");
    shown = markup;
  }
  return show;
}
