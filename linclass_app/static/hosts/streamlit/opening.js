// Where the stage stands until Streamlit has made a place for it. opening.css gives both places the same position.

const DARK_SYSTEM = "(prefers-color-scheme: dark)";

export class Opening {
  #life = new AbortController();
  #isPressed = false;
  /** @type {((scrolled: number) => void) | null} */
  #leave = null;

  /**
   * @param {HTMLElement} element From opening.html.
   * @param {HTMLElement} holder The stage's.
   * @param {string | null} theme "light" or "dark", if the visitor or the address has chosen.
   */
  constructor(element, holder, theme) {
    this.element = element;
    element.classList.toggle("lc-dark", theme ? theme === "dark" : matchMedia(DARK_SYSTEM).matches);
    element.hidden = false;
    element.append(holder);
    const options = { capture: true, signal: this.#life.signal };
    // A move tells too, since the release is not reported after a press that opens a menu.
    for (const type of /** @type {const} */ (["pointerdown", "pointermove", "pointerup", "pointercancel"]))
      window.addEventListener(type, (event) => this.#pointed(event), options);
  }

  /**
   * Moving the stage would end a drag or lose a click, so that waits until the pointer is let go.
   * @param {(scrolled: number) => void} move Puts the stage in its place, and scrolls the page as far as this was.
   */
  end(move) {
    this.#leave = move;
    this.#leaveIfFree();
  }

  /** @param {PointerEvent} event */
  #pointed({ buttons }) {
    this.#isPressed = buttons > 0;
    if (this.#leave) setTimeout(() => this.#leaveIfFree()); // after the click that follows a release
  }

  #leaveIfFree() {
    if (this.#isPressed || this.#life.signal.aborted) return;
    this.#life.abort();
    this.#leave?.(this.element.scrollTop);
    this.element.remove();
  }
}
