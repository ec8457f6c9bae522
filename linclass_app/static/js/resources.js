// Styles and libraries. Each is fetched once, however many stages a page has.

import { make } from "./dom.js";

const SHEETS = [
  "vendor/katex",
  "vendor/icons",
  "css/stage",
  "css/blocks",
  "css/controls",
  "css/experiments",
  "css/map",
  "css/questions",
  "css/replay",
  "css/scenes",
  "css/typing",
  "css/worksheet",
];

/** @type {Promise<unknown> | null} */
let essentials = null;
/** @type {any} Null if the library is missing. */
export let katex = null;

/** Resolves once a picture can be shown. */
export function loadEssentials() {
  return (essentials ??= Promise.all([loadKatex(), ...SHEETS.map(loadStyles)]));
}

function loadKatex() {
  return import(new URL("../vendor/katex.js", import.meta.url).href).then(
    (module) => (katex = module.default),
    () => null,
  );
}

/** @param {string} name */
export function loadStyles(name) {
  const link = make("link", { rel: "stylesheet", href: new URL(`../${name}.css`, import.meta.url).href });
  document.head.append(link);
  return new Promise((resolve) => (link.onload = link.onerror = resolve));
}
