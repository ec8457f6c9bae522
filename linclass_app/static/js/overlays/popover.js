import { closeOnPressOutside } from "./dismissal.js";

/**
 * Make `opener` show and hide a popover.
 * @param {HTMLButtonElement} opener
 * @param {HTMLElement} popover
 * @param {AbortSignal} signal Says that both are gone.
 */
export function opensPopover(opener, popover, signal) {
  opener.popoverTargetElement = popover;
  if (!("togglePopover" in HTMLElement.prototype)) imitatePopover(opener, popover, signal);
  closeOnPressOutside(
    {
      isOpen: () => popover.getClientRects().length > 0,
      contains: (path) => path.includes(opener) || path.includes(popover),
      close: () => popover.hidePopover(),
    },
    signal,
  );
}

/**
 * Safari before 17 and Firefox before 125 have no popovers. There it is an ordinary element beneath the opener.
 * @type {typeof opensPopover}
 */
function imitatePopover(opener, popover, signal) {
  const hide = () => (popover.hidden = true);
  popover.removeAttribute("popover");
  popover.classList.add("lc-plain-popover");
  Object.assign(popover, { hidden: true, hidePopover: hide });
  opener.addEventListener("click", () => (popover.hidden = !popover.hidden));
  document.addEventListener("keydown", ({ key }) => key === "Escape" && hide(), { signal });
}
