// A zoom and a replay's step, taken from the stage or handed to it. linclass_app/stage/vantage.py checks them.

/** @import { Box } from "./types.js" */

/**
 * @typedef {{step?: number, visit?: number}} ReplayPlace
 * @typedef {ReplayPlace & {view?: Box}} Vantage
 * @typedef {Vantage & {key: string}} Cue Followed once, and again when its key changes.
 */

export class Cues {
  /** @type {Cue | null} The host's, such as a link's. It waits for the next picture. */
  #expected = null;
  #keys = { host: "", picture: "" };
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

  /** @param {Cue} cue */
  expect(cue) {
    if (cue.key !== this.#keys.host) this.#expected = cue;
    this.#keys.host = cue.key;
  }

  /** @param {Cue | undefined} own That of the picture that has just been shown. */
  pictured(own) {
    const cue = own && own.key !== this.#keys.picture ? own : this.#stage.session.isBehind ? null : this.#expected;
    this.#keys.picture = own?.key ?? "";
    if (!cue) return;
    this.#expected = null;
    const viewport = this.#stage.sharedViewport();
    if (cue.view) viewport.show(cue.view);
    else viewport.reset();
    this.#stage.player?.goTo(cue);
  }

  /** A page that is shown again has a new player, which must be told its step again. */
  forgetPicture() {
    this.#keys.picture = "";
  }
}
