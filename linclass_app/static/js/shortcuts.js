// Keys that work wherever the focus is, unless the focused control has its own use for them.

/** @type {Set<{keys: string[], press: () => void}>} */
const bindings = new Set();

/**
 * @param {string[]} keys Values of `KeyboardEvent.key`, or "Mod+z" and "Mod+Shift+z" for Ctrl or Command.
 * @param {() => void} press
 * @param {AbortSignal} signal Ends the binding.
 */
export function bindKeys(keys, press, signal) {
  const binding = { keys, press };
  bindings.add(binding);
  signal.addEventListener("abort", () => bindings.delete(binding));
}

/** @param {string} key */
export function isBound(key) {
  return [...bindings].some((binding) => binding.keys.includes(key));
}

let focusCameByPointer = false;
document.addEventListener("pointerdown", () => (focusCameByPointer = true), true);

/** Whether the focus is where a click left it, as opposed to where Tab took it. */
export function focusIsIncidental() {
  return focusCameByPointer;
}

/** @param {KeyboardEvent} event */
function belongsToFocusedControl({ target, key }) {
  if (!(target instanceof Element)) return false;
  if (target.closest("textarea, select, [role=dialog], [role=listbox], [role=menu]")) return true;
  // A presenter's remote sends these, and must work whatever was touched last.
  if (key.startsWith("Page")) return false;
  if (target.closest("input:not([type=range], [type=checkbox], [type=radio])")) return true;
  if (/^(Arrow|Home|End)/.test(key)) return Boolean(target.closest("input, [role=slider], [role=tab], [role=radio]"));
  return key === " " && !focusCameByPointer && Boolean(target.closest("button, a, summary, input:not([type=range])"));
}

document.addEventListener("keydown", (event) => {
  // The stage keeps its blocks while a page without one is open.
  if (!document.querySelector(".lc-stage")) return;
  if (event.key === "Tab") focusCameByPointer = false;
  if (event.defaultPrevented || event.altKey || belongsToFocusedControl(event)) return;
  const modified = event.ctrlKey || event.metaKey;
  const key = modified ? `Mod+${event.shiftKey ? "Shift+" : ""}${event.key.toLowerCase()}` : event.key;
  const binding = [...bindings].findLast(({ keys }) => keys.includes(key));
  if (!binding) return;
  event.preventDefault();
  binding.press();
});
