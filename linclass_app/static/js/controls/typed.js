// Numbers as people type them, and as they are written back with every digit.

export const AMBIGUOUS_COMMA = "That comma could mean two things. Leave it out, or type a point.";

/** @param {string} typed Whether it reads like 1,200, which is 1.2 in much of the world. */
export const isGrouped = (typed) => /^[-+−]?[1-9]\d{0,2}(,\d{3})+$/.test(typed.trim());

/** @param {string} typed A decimal with either mark, a fraction such as 1/3, or a percentage. Anything else gives NaN. */
export function valueOf(typed) {
  const parts = typed.toLowerCase().replace(/[−–]/g, "-").replace(/%\s*$/, "/100").split("/");
  const [above, below = 1] = parts.map((part) =>
    /^[-+.,\de]+$/.test(part.trim()) ? Number(part.replace(",", ".")) : NaN,
  );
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
