/** An event target whose listeners are handed an event's detail. */
export class Emitter extends EventTarget {
  /**
   * @param {string} type
   * @param {(detail: any) => void} listener
   * @param {AbortSignal} [signal] Ends the listening.
   */
  on(type, listener, signal) {
    this.addEventListener(type, (event) => listener(/** @type {CustomEvent} */ (event).detail), { signal });
  }

  /**
   * @protected
   * @param {string} type
   * @param {unknown} [detail]
   */
  announce(type, detail) {
    this.dispatchEvent(new CustomEvent(type, { detail }));
  }
}
