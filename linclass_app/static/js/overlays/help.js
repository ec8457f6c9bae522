// A question mark that shows a line of help under the pointer, or once a press or Tab has reached it.

import { closeOnPressOutside } from "./dismissal.js";
import { icon, make, setAttribute } from "../browser/dom.js";

export function helpMark() {
  const element = make("span", { class: "lc-help", tabindex: 0, role: "note", "aria-label": "Help" }, icon("help"));
  // Inside a switch's label, the click would also work the switch.
  element.onclick = (event) => event.preventDefault();
  element.onfocus = () => {
    const life = new AbortController();
    element.onblur = () => life.abort();
    closeOnPressOutside(
      {
        isOpen: () => element.matches(":focus"),
        contains: (path) => path.includes(element),
        close: () => element.blur(),
      },
      life.signal,
    );
  };
  element.onkeydown = (event) => {
    if (event.key !== "Escape") return;
    event.stopPropagation();
    element.blur();
  };
  /** @param {string} help */
  const show = (help) => {
    setAttribute(element, "data-help", help);
    setAttribute(element, "aria-description", help);
    setAttribute(element, "hidden", help ? null : "");
  };
  return { element, show };
}
