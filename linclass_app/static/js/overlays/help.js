// A question mark that shows a line of help under the pointer, or once it has been pressed.

import { closeOnPressOutside } from "./dismissal.js";
import { icon, make, setAttribute } from "../browser/dom.js";

export function helpMark() {
  const element = make("span", { class: "lc-help", tabindex: -1, "aria-hidden": "true" }, icon("help"));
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
    setAttribute(element, "hidden", help ? null : "");
  };
  return { element, show };
}
