// Styles and libraries. Each is fetched once, however many stages a page has.

import { make } from "./dom.js";

const SHEETS = [
  "vendor/icons",
  "css/stage",
  "css/access",
  "css/blocks",
  "css/controls",
  "css/dialogs",
  "css/experiments",
  "css/guide",
  "css/images",
  "css/map",
  "css/questions",
  "css/replay",
  "css/room",
  "css/scenes",
  "css/toolbar",
  "css/texts",
  "css/typing",
  "css/worksheet",
];

/** @type {Promise<unknown> | null} */
let essentials = null;
/** @type {Promise<unknown> | null} */
let typesetter = null;
/** @type {any} Null until the library has loaded, and if it is missing. */
export let katex = null;

/** @type {(name: string) => Promise<string>} The address of a file under `static/`. */
export let locate = async (name) => new URL(`../../${name}`, import.meta.url).href;

/** @param {typeof locate} own For a host that has no server, and makes the addresses itself. */
export function locateWith(own) {
  locate = own;
}

/** Resolves once a picture can be shown. */
export function loadEssentials() {
  // A page that must load quickly brings the styles itself, and its formulas wait for their library.
  if (document.getElementById("lc-essentials")) return Promise.resolve();
  return (essentials ??= Promise.all([loadKatex(), ...SHEETS.map(loadStyles)]));
}

export function loadKatex() {
  const library = async () => import(await locate("vendor/katex.js"));
  return (typesetter ??= Promise.all([library(), loadStyles("vendor/katex")]).then(
    ([module]) => (katex = module.default),
    () => null,
  ));
}

/** @param {string} name */
export async function loadStyles(name) {
  const link = make("link", { rel: "stylesheet", href: await locate(`${name}.css`) });
  document.head.append(link);
  return new Promise((resolve) => (link.onload = link.onerror = resolve));
}
