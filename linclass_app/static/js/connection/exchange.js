// Requests and answers over a transport. Several requests may be on their way, so that a drag follows the hand at any
// distance; the engine answers only the newest that it has, and the stage paints only the newest answer.

import { patched } from "./patches.js";

/** @import { Spec, Transport } from "../types.js" */

/**
 * @typedef {object} Party
 * @property {() => void} opened
 * @property {(forgotten: boolean) => void} closed
 * @property {() => {always: Spec, ifChanged: Spec}} compose Gives the parts of the next request.
 * @property {(answer: Spec) => void} heard Called for every answer.
 * @property {(answer: Spec, state: Spec) => void} answered Skips those that a newer one overtakes within a frame.
 */

// Between requests that nobody waits for: from about a frame, up to this while the engine is dropping them.
const LEAST_GAP_MS = 12;
const MOST_GAP_MS = 100;
const MOST_UNANSWERED = 32;

export class Exchange {
  /** The number of the last request. */
  requests = 0;
  /** How long the last answer took. */
  latency = Infinity;
  isOpen = false;
  /** @type {{number: number, sentAt: number}[]} */
  #unanswered = [];
  /** @type {Spec} All that the engine has said on this connection. */
  #state = {};
  /** @type {Record<string, string>} All that it has been told. */
  #told = {};
  /** @type {(() => void) | null} */
  #postponed = null;
  #wanted = false;
  #gap = LEAST_GAP_MS;
  #timer = 0;
  #frame = 0;
  #transport;
  #party;

  /**
   * @param {Transport} transport
   * @param {Party} party
   */
  constructor(transport, party) {
    this.#transport = transport;
    this.#party = party;
  }

  /** Whether every request has been sent, and its answer passed on. */
  get isIdle() {
    return !this.#wanted && !this.#unanswered.length && !this.#postponed;
  }

  connect() {
    this.#transport.connect({
      opened: () => {
        this.#passOn();
        [this.isOpen, this.#unanswered, this.#state, this.#told] = [true, [], {}, {}];
        this.#party.opened();
      },
      closed: (forgotten) => {
        this.isOpen = false;
        this.#passOn();
        this.#party.closed(forgotten);
      },
      received: (answer) => this.#receive(answer),
    });
  }

  close() {
    this.isOpen = false;
    this.#postponed = null;
    this.#transport.close();
  }

  /** @param {boolean} urgent One that is not, such as the middle of a drag, may wait a moment for its successor. */
  ask(urgent) {
    this.#wanted = true;
    if (!this.isOpen || this.#unanswered.length >= MOST_UNANSWERED) return;
    clearTimeout(this.#timer);
    const wait = (this.#unanswered.at(-1)?.sentAt ?? -Infinity) + this.#gap - performance.now();
    if (wait > 0 && !urgent) this.#timer = setTimeout(() => this.ask(true), wait);
    else this.#send();
  }

  #send() {
    this.#wanted = false;
    const { always, ifChanged } = this.#party.compose();
    /** @type {Spec} */
    const request = { request: ++this.requests, ...always };
    for (const [name, value] of Object.entries(ifChanged)) {
      const now = JSON.stringify(value);
      if (now !== this.#told[name]) request[name] = value;
      this.#told[name] = now;
    }
    this.#unanswered.push({ number: this.requests, sentAt: performance.now() });
    this.#transport.send(request);
  }

  /** @param {Spec} answer */
  #receive(answer) {
    const state = (this.#state = patched(this.#state, answer.changes));
    const covered = this.#unanswered.filter(({ number }) => number <= answer.request);
    this.#unanswered.splice(0, covered.length);
    if (covered.length) {
      this.latency = performance.now() - covered[covered.length - 1].sentAt;
      const factor = covered.length > 2 ? 1.4 : 0.7;
      this.#gap = Math.min(MOST_GAP_MS, Math.max(LEAST_GAP_MS, this.#gap * factor));
    }
    // Before painting, so that the engine works on the next picture meanwhile.
    if (this.#wanted) this.ask(false);
    this.#party.heard(answer);
    if (!answer.drawn) this.#passOn();
    this.#postponed = () => this.#party.answered(answer, state);
    if (this.#frame && answer.drawn && !document.hidden) return;
    this.#passOn();
    this.#frame ||= requestAnimationFrame(() => {
      this.#frame = 0;
      this.#passOn();
    });
  }

  #passOn() {
    const postponed = this.#postponed;
    this.#postponed = null;
    postponed?.();
  }
}
