// Numbers as people type them, and as they are written back with every digit.

export const AMBIGUOUS_COMMA = "That comma could mean two things. Leave it out, or type a point.";

/**
 * The numerator and any denominator, in ASCII. Only full-width forms are normalised, or 10² would become 102.
 * @param {string} typed
 */
function partsOf(typed) {
  const narrow = typed.replace(/[\uff01-\uff5e]/g, (character) => character.normalize("NFKC"));
  const ascii = narrow.toLowerCase().replace(/[−–]/g, "-");
  const fraction = ascii.replace(/%\s*$/, "/100");
  return fraction.split("/").map((part) => part.trim());
}

/** @param {string} typed Whether any part reads like 1,200, which is 1.2 in much of the world. */
export const isGrouped = (typed) => partsOf(typed).some((part) => /^[-+]?[1-9]\d{0,2}(,\d{3})+$/.test(part));

/**
 * @param {string} typed A decimal with either mark, a fraction such as 1/3, or a percentage. Anything else gives NaN.
 * @param {boolean} [hasGroups] Whether commas group thousands.
 */
export function valueOf(typed, hasGroups = false) {
  const parts = partsOf(typed).map((part) => part.replaceAll(",", hasGroups ? "" : "."));
  const [above, below = 1] = parts.map((part) => (/^[-+.\de]+$/.test(part) ? Number(part) : NaN));
  return parts.length > 2 ? NaN : above / below;
}

/**
 * @param {string} typed
 * @returns {{value: number} | {refusal: string}}
 */
export function readNumber(typed) {
  if (isGrouped(typed)) return { refusal: AMBIGUOUS_COMMA };
  const value = valueOf(typed);
  if (Number.isFinite(value)) return { value };
  const what = typed.trim() ? `“${typed.trim().slice(0, 20)}” is not a number.` : "A number is missing.";
  return { refusal: `${what} Type one such as 2, −0.5 or 1/3.` };
}

/** @param {number} value */
export const inFull = (value) => String(value).replaceAll("-", "−");
