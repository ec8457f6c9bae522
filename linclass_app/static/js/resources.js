// Styles and libraries. Each is fetched once, however many stages a page has.

import { make } from "./dom.js";

const SHEETS = [
  "vendor/icons",
  "css/stage",
  "css/blocks",
  "css/controls",
  "css/experiments",
  "css/map",
  "css/questions",
  "css/replay",
  "css/room",
  "css/scenes",
  "css/typing",
  "css/worksheet",
];

/** @type {Promise<unknown> | null} */
let essentials = null;
/** @type {Promise<unknown> | null} */
let typesetter = null;
/** @type {any} Null until the library has loaded, and if it is missing. */
export let katex = null;

/** Resolves once a picture can be shown. */
export function loadEssentials() {
  // A page that must load quickly brings the styles itself, and its formulas wait for their library.
  if (document.getElementById("lc-essentials")) return Promise.resolve();
  return (essentials ??= Promise.all([loadKatex(), ...SHEETS.map(loadStyles)]));
}

export function loadKatex() {
  const library = () => import(new URL("../vendor/katex.js", import.meta.url).href);
  return (typesetter ??= Promise.all([library(), loadStyles("vendor/katex")]).then(
    ([module]) => (katex = module.default),
    () => null,
  ));
}

/** @param {string} name */
export function loadStyles(name) {
  const link = make("link", { rel: "stylesheet", href: new URL(`../${name}.css`, import.meta.url).href });
  document.head.append(link);
  return new Promise((resolve) => (link.onload = link.onerror = resolve));
}
