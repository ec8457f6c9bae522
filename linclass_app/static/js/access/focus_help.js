// The help of whatever Tab has reached. A browser shows a `title` only under the pointer.

import { make } from "../browser/dom.js";

const GAP = 4;

/**
 * @param {import("../stage.js").Stage} stage
 * @param {AbortSignal} signal Ends the listening.
 */
export function showHelpOnFocus({ element, shortcuts }, signal) {
  // A screen reader has the same words as the control's description.
  const line = element.appendChild(make("div", { class: "lc-focus-help", "aria-hidden": "true", hidden: "" }));
  const hide = () => (line.hidden = true);

  /** @param {FocusEvent} event */
  function show({ target }) {
    if (!(target instanceof HTMLElement) || shortcuts.focusIsIncidental || !target.matches(":focus-visible")) return;
    const help = target.dataset.keys ?? target.title;
    if (!help || help === target.ariaLabel || target.closest("dialog")) return;
    const [own, room] = [target.closest(".lc-plot") ?? target, element].map((each) => each.getBoundingClientRect());
    line.dataset.help = help;
    line.hidden = false;
    const [width, height] = [line.offsetWidth, line.offsetHeight];
    const lowest = Math.min(innerHeight, room.bottom) - height;
    let top = Math.min(own.bottom + GAP, lowest);
    // It may cover the foot of a plot, but no part of a control.
    if (top < own.bottom && !target.dataset.keys) top = own.top - height - GAP;
    const left = Math.max(room.left, Math.min(own.left, room.right - width));
    line.style.translate = `${left - room.left}px ${top - room.top}px`;
  }
  element.addEventListener("focusin", show, { signal });
  for (const type of ["focusout", "pointerdown"]) element.addEventListener(type, hide, { signal });
  /** @param {KeyboardEvent} event A plot's keys stay while they are used. */
  function pressed({ key, target }) {
    if (key === "Escape" || !(target instanceof HTMLElement && target.dataset.keys)) hide();
  }
  element.addEventListener("keydown", pressed, { signal });
}
