// Keys that work wherever the focus is, unless the focused control has its own use for them.
// Of several stages on a page, the one last touched or focused has them.

export class Shortcuts {
  /** Whether the focus is where a click left it, as opposed to where Tab took it. */
  focusIsIncidental = false;
  /** @type {Set<{keys: string[], press: () => void, applies: () => boolean}>} */
  #bindings = new Set();
  #touchedLast = false;
  #element;

  /**
   * @param {HTMLElement} element The stage's.
   * @param {AbortSignal} signal Ends the listening.
   * @param {boolean} isGuest Whether it has the keys only while the focus is inside it.
   */
  constructor(element, signal, isGuest) {
    this.#element = element;
    const scope = isGuest ? element : document;
    for (const type of ["pointerdown", "focusin"]) {
      scope.addEventListener(type, (event) => this.#touched(event), { capture: true, signal });
    }
    scope.addEventListener("keydown", (event) => this.#pressed(/** @type {KeyboardEvent} */ (event)), { signal });
  }

  /**
   * @param {string[]} keys Values of `KeyboardEvent.key`, or "Mod+z" and "Mod+Shift+z" for Ctrl or Command.
   * @param {() => void} press
   * @param {AbortSignal} signal Ends the binding.
   * @param {() => boolean} applies
   */
  bind(keys, press, signal, applies = () => true) {
    const binding = { keys, press, applies };
    this.#bindings.add(binding);
    signal.addEventListener("abort", () => this.#bindings.delete(binding));
  }

  /** @param {string} key */
  isBound(key) {
    return [...this.#bindings].some((binding) => binding.keys.includes(key));
  }

  /** A stage that its host has taken off the page keeps its blocks, but not the keys. */
  get #hasKeys() {
    return this.#element.isConnected && (this.#touchedLast || document.getElementsByClassName("lc-stage").length === 1);
  }

  /** @param {Event} event */
  #touched({ type, target }) {
    if (type === "pointerdown") this.focusIsIncidental = true;
    const touched = target instanceof Element && target.closest(".lc-stage");
    if (touched) this.#touchedLast = touched === this.#element;
  }

  /** @param {KeyboardEvent} event */
  #pressed(event) {
    if (event.key === "Tab") this.focusIsIncidental = false;
    if (!this.#hasKeys || event.defaultPrevented || event.altKey || this.#belongsToFocusedControl(event)) return;
    const modified = event.ctrlKey || event.metaKey;
    const key = modified ? `Mod+${event.shiftKey ? "Shift+" : ""}${event.key.toLowerCase()}` : event.key;
    const binding = [...this.#bindings].findLast(({ keys, applies }) => keys.includes(key) && applies());
    if (!binding) return;
    event.preventDefault();
    binding.press();
  }

  /** @param {KeyboardEvent} event */
  #belongsToFocusedControl({ target, key, ctrlKey, metaKey }) {
    if (!(target instanceof Element)) return false;
    if ((ctrlKey || metaKey) && target.closest(".lc-stage :is(select, [data-settled])")) return false;
    if (target.closest("textarea, select, [contenteditable], [role=dialog], [role=listbox], [role=menu]")) return true;
    // A presenter's remote sends these, and must work whatever was touched last.
    if (key.startsWith("Page")) return false;
    if (target.closest("input:not([type=range], [type=checkbox], [type=radio])")) return true;
    if (/^(Arrow|Home|End)/.test(key)) return Boolean(target.closest("input, [role=slider], [role=tab], [role=radio]"));
    if (key !== " " || this.focusIsIncidental) return false;
    return Boolean(target.closest("button, a, summary, input:not([type=range])"));
  }
}
