// A text in which each word has a tint, and a note beneath it. It is never read as markup.

import { make, setAttribute } from "../browser/dom.js";
import { View } from "../view.js";
import { listing } from "./text.js";

/** @import { Spec } from "../types.js" */

function createPiece() {
  const [words, note] = [make("span"), make("small", { dir: "ltr" })];
  const element = make("span", {}, words, note);
  /** @param {Spec} piece */
  function show({ text, note: noted = "", tint, isUnknown }) {
    if (words.textContent !== text) words.textContent = text;
    if (note.textContent !== noted) note.textContent = noted;
    setAttribute(element, "class", noted ? "lc-word" : null);
    setAttribute(element, "data-unknown", isUnknown ? "" : null);
    setAttribute(note, "role", isUnknown ? "img" : null);
    setAttribute(note, "aria-label", isUnknown ? "unknown word" : null);
    const colour = tint && `color-mix(in srgb, var(--lc-${tint[0]}) ${Math.round(55 * tint[1])}%, transparent)`;
    setAttribute(words, "style", colour ? `background: ${colour}` : null);
  }
  return { element, show };
}

export class TintedText extends View {
  element = make("p", { class: "lc-tinted", dir: "auto", "data-testid": "tinted-text" });
  #show = listing(this.element, createPiece);

  /** @param {Spec} spec */
  update(spec) {
    this.#show(spec.pieces);
  }
}
