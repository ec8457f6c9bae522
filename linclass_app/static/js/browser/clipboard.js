// At a plain http:// address other than localhost, browsers withhold navigator.clipboard, on which the copy
// buttons rely. The older command still works there.

import { make } from "./dom.js";

export function supplyClipboard() {
  if (!window.isSecureContext) Object.defineProperty(navigator, "clipboard", { value: { writeText } });
}

/** @param {string} text */
async function writeText(text) {
  /** @param {ClipboardEvent} event */
  const fill = (event) => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  };
  // Safari copies only when something is selected, and an open dialog makes everything outside it inert.
  const selected = make("span", { class: "lc-unseen" }, text);
  (document.querySelector("[role=dialog]") ?? document.body).append(selected);
  getSelection()?.selectAllChildren(selected);
  document.addEventListener("copy", fill);
  const copied = document.execCommand("copy");
  document.removeEventListener("copy", fill);
  selected.remove();
  if (!copied) throw new Error("The browser refused to copy.");
}
