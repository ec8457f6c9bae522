// A zoom and a replay's step, taken from the stage or handed to it. linclass_app/stage/vantage.py checks them.

/** @import { Box } from "./types.js" */

/**
 * @typedef {{step?: number, visit?: number}} ReplayPlace
 * @typedef {ReplayPlace & {view?: Box}} Vantage
 * @typedef {Vantage & {key: string}} Cue Followed once, and again when its key changes.
 */

export class Cues {
  /** @type {{cue: Cue, page: string} | null} One from outside the pictures, such as a link's. */
  #expected = null;
  /** @type {Set<string>} A host may repeat itself. */
  #known = new Set();
  #ofPicture = "";
  #stage;

  /** @param {import("./stage.js").Stage} stage */
  constructor(stage) {
    this.#stage = stage;
  }

  /** @returns {Vantage} */
  get vantage() {
    const viewport = this.#stage.sharedViewport();
    return { ...(viewport.isMoved && { view: viewport.box }), ...this.#stage.player?.place };
  }

  /** @type {(cue: Cue, page: string) => void} It waits for the next picture of that page. */
  expect(cue, page) {
    if (!this.#known.has(cue.key)) this.#expected = { cue, page };
    this.#known.add(cue.key);
  }

  /** @param {Cue | undefined} own That of the picture that has just been shown. */
  pictured(own) {
    const { session } = this.#stage;
    const expected = this.#expected?.page === session.page && !session.isBehind ? this.#expected.cue : null;
    const cue = expected ?? (own?.key !== this.#ofPicture && own);
    this.#ofPicture = own?.key ?? "";
    if (expected) this.#expected = null;
    if (!cue) return;
    const viewport = this.#stage.sharedViewport();
    if (cue.view) viewport.show(cue.view);
    else viewport.reset();
    this.#stage.player?.goTo(cue);
  }

  /** A page that is shown again has a new player, which must be told its step again. */
  forgetPicture() {
    this.#ofPicture = "";
  }
}
