// Whether the engine is answering. It stands between a session and its transport, and watches what passes.

import { Emitter } from "../browser/emitter.js";

/** @import { Spec, Transport, TransportHandlers } from "../types.js" */

// Silence is counted in ticks and not by the clock, so that a page that was itself frozen does not blame the engine.
const TICK_MS = 250;
const OFFLINE_GRACE_MS = 750;
// An answer may take this much longer than the last one did; at most twice this in all.
const SILENCE_MS = 1500;

/** Fires "change" when `trouble` or `isStale` does. */
export class Contact extends Emitter {
  /** Why no answer is coming, as a sentence. Empty while all is well. */
  trouble = "";
  /** Whether the picture lacks an edit, and its successor is overdue. */
  isStale = false;

  #isOffline = false;
  /** @type {string | undefined} */
  #cause;
  #lastRequest = 0;
  #silence = 0;
  #patience = 2 * SILENCE_MS;
  #ticker = 0;
  #transport;
  #isBehind;

  /**
   * @param {Transport} transport
   * @param {() => boolean} isBehind Whether the picture lacks an edit.
   */
  constructor(transport, isBehind) {
    super();
    this.#transport = transport;
    this.#isBehind = isBehind;
  }

  /** A server that was restarted is given the scene again. Another engine's host says what happens in its own words. */
  get keepsEdits() {
    return this.#transport.keepsEdits ?? !this.#transport.silence;
  }

  /** @param {TransportHandlers} handlers */
  connect(handlers) {
    this.#transport.connect({
      opened: () => {
        this.#cause = undefined;
        if (!this.#isOffline) this.#rest();
        handlers.opened();
      },
      closed: (forgotten, cause) => {
        [this.#isOffline, this.#cause] = [true, cause];
        this.#expectWord();
        handlers.closed(forgotten, cause);
      },
      received: (answer) => {
        this.#heard(answer);
        handlers.received(answer);
      },
    });
    this.#expectWord();
  }

  /** @param {Spec} request */
  send(request) {
    this.#lastRequest = request.request;
    this.#expectWord();
    this.#transport.send(request);
  }

  close() {
    this.#rest();
    this.#transport.close();
  }

  /** @param {Spec} answer */
  #heard({ request, busy, excuse }) {
    // Word of progress comes at its own pace, and says nothing of the link's.
    if (!busy) this.#patience = SILENCE_MS + Math.min(this.#silence, SILENCE_MS);
    this.#isOffline = false;
    this.#rest();
    if (busy || request < this.#lastRequest) this.#expectWord();
    // A transport may answer for an engine that has not started, and say so once that matters.
    if (excuse && this.#isBehind()) this.#report(excuse, true);
    else this.#report("", this.isStale && Boolean(busy));
  }

  #expectWord() {
    this.#ticker ||= setInterval(() => this.#tick(), TICK_MS);
  }

  #rest() {
    clearInterval(this.#ticker);
    this.#ticker = this.#silence = 0;
  }

  #tick() {
    this.#silence += TICK_MS;
    if (this.#silence < (this.#isOffline ? OFFLINE_GRACE_MS : this.#patience)) return;
    const trouble = this.#isOffline
      ? (this.#cause ?? "Reconnecting…")
      : (this.#transport.silence ?? "Waiting for the server…");
    this.#report(trouble, this.#isBehind());
  }

  /**
   * @param {string} trouble
   * @param {boolean} isStale
   */
  #report(trouble, isStale) {
    if (trouble === this.trouble && isStale === this.isStale) return;
    Object.assign(this, { trouble, isStale });
    this.announce("change");
  }
}
