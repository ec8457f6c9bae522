// A word of the glossary, which opens its meaning when it is pressed.

import { make } from "../browser/dom.js";
import { closeOnPressOutside } from "../overlays/dismissal.js";
import { GLOSSARY } from "./glossary.js";

/** `[[?feature]]`, `[[?Features]]`, or `[[?the words shown|term]]`. */
export const TERM = /\[\[\?(?<words>[^[\]|]+)(?:\|(?<term>[^[\]|]+))?\]\]/;

const ENTRIES = new Map(GLOSSARY.map((entry) => [entry[0].toLowerCase(), entry]));
const GAP_PIXELS = 6;

/**
 * @param {string} words
 * @param {string | undefined} term Its entry in the glossary, which may also be written with a plural s.
 * @param {boolean} opens Whether it can be pressed, or is plain text.
 */
export function glossaryTerm(words, term, opens) {
  const key = (term ?? words).toLowerCase();
  const entry = ENTRIES.get(key) ?? ENTRIES.get(key.replace(/s$/, ""));
  // It stays as it was typed, so its writer sees that it is no term.
  if (!entry) return term ? `[[?${words}|${term}]]` : `[[?${words}]]`;
  if (!opens) return words;
  // A real button could not wrap with its line.
  const attributes = { class: "lc-term", role: "button", tabindex: 0, "aria-expanded": "false" };
  const element = make("span", { ...attributes, "aria-description": entry[1] }, words);
  /** @type {AbortController | null} */
  let shown = null;
  element.onclick = () => {
    if (shown && !shown.signal.aborted) shown.abort();
    else shown = showMeaning(element, entry);
  };
  element.onblur = () => shown?.abort();
  element.onkeydown = (event) => {
    const closes = event.key === "Escape" && shown?.signal.aborted === false;
    if (!closes && event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    event.stopPropagation();
    element.click();
  };
  return element;
}

/**
 * Return what closes it.
 * @param {HTMLElement} element
 * @param {[string, string]} entry
 */
function showMeaning(element, [term, meaning]) {
  const life = new AbortController();
  const note = make("div", { class: "lc-meaning", role: "alert" }, make("strong", {}, term), ": ", meaning);
  // Not beside the term, where a panel that scrolls would cut it off.
  const holder = /** @type {Element} */ (element.closest("dialog, .lc-stage"));
  holder.append(note);
  element.setAttribute("aria-expanded", "true");
  life.signal.onabort = () => {
    note.remove();
    element.setAttribute("aria-expanded", "false");
  };
  closeOnPressOutside(
    {
      isOpen: () => true,
      contains: (path) => path.includes(element) || path.includes(note),
      close: () => life.abort(),
    },
    life.signal,
  );
  // The term may scroll, or go with its sentence.
  const follow = () => {
    if (!element.getClientRects().length) life.abort();
    if (life.signal.aborted) return;
    place(note, element.getBoundingClientRect(), holder.getBoundingClientRect());
    requestAnimationFrame(follow);
  };
  follow();
  return life;
}

/**
 * Put the note beneath the term, or above it if there is no room.
 * @type {(note: HTMLElement, term: DOMRect, room: DOMRect) => void}
 */
function place(note, term, room) {
  const now = note.getBoundingClientRect();
  const left = Math.max(room.left, Math.min(term.left, room.right - now.width));
  let top = term.bottom + GAP_PIXELS;
  if (top + now.height > Math.min(room.bottom, innerHeight)) top = term.top - GAP_PIXELS - now.height;
  note.style.left = `${note.offsetLeft + Math.round(left - now.left)}px`;
  note.style.top = `${note.offsetTop + Math.round(top - now.top)}px`;
}
