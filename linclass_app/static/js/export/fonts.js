// The fonts of a figure's formulas, as CSS that needs no other file.

/** @import { Face } from "./types.js" */

const SHEET = new URL("../../vendor/katex.css", import.meta.url).href;

/** @param {Face[]} faces Those that are not KaTeX's are on every computer. */
export async function embeddedFonts(faces) {
  const sheet = [...document.styleSheets].find(({ href }) => href === SHEET);
  const declared = [...(sheet?.cssRules ?? [])].filter((rule) => rule instanceof CSSFontFaceRule);
  const rules = declared.map(async ({ style }) => {
    const [family, weight, slant, sources] = ["font-family", "font-weight", "font-style", "src"].map((name) =>
      style.getPropertyValue(name).replaceAll('"', ""),
    );
    /** @param {Face} face */
    const isUsed = (face) =>
      face.family.includes(family) && face.slant === slant && isBold(face.weight) === isBold(weight);
    const file = /url\((.*?\.woff2)\)/.exec(sources)?.[1];
    if (!file || !faces.some(isUsed)) return "";
    const source = await asDataUrl(new URL(file, SHEET));
    return `@font-face{font-family:${family};font-weight:${weight};font-style:${slant};src:url(${source})}`;
  });
  return (await Promise.all(rules)).join("");
}

/** @param {string} weight */
const isBold = (weight) => Number(weight) > 500;

/** @param {URL} address */
async function asDataUrl(address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${address} is missing.`);
  const reader = new FileReader();
  reader.readAsDataURL(await response.blob());
  await new Promise((onload, onerror) => Object.assign(reader, { onload, onerror }));
  return reader.result;
}
