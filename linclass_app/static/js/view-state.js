// A zoom and a replay's step, taken from the stage or handed to it. linclass_app/stage/view_state.py checks them.

/** @import { Box } from "./types.js" */

/**
 * @typedef {{step?: number, visit?: number}} ReplayPlace
 * @typedef {ReplayPlace & {view?: Box}} ViewState
 * @typedef {ViewState & {key: string}} KeyedViewState Followed once, and again when its key changes.
 */

export class ViewStates {
  /** @type {{viewState: KeyedViewState, page: string} | null} One from outside the pictures, such as a link's. */
  #expected = null;
  /** @type {Set<string>} A host may repeat itself. */
  #known = new Set();
  #ofPicture = "";
  #stage;

  /** @param {import("./stage.js").Stage} stage */
  constructor(stage) {
    this.#stage = stage;
  }

  /** @returns {ViewState} */
  get current() {
    const viewport = this.#stage.sharedViewport();
    return { ...(viewport.isMoved && { view: viewport.box }), ...this.#stage.player?.place };
  }

  /** @type {(viewState: KeyedViewState, page: string) => void} It waits for the next picture of that page. */
  expect(viewState, page) {
    if (!this.#known.has(viewState.key)) this.#expected = { viewState, page };
    this.#known.add(viewState.key);
  }

  /** @param {KeyedViewState | undefined} own That of the picture that has just been shown. */
  pictured(own) {
    const { session } = this.#stage;
    const expected = this.#expected?.page === session.page && !session.isBehind ? this.#expected.viewState : null;
    const viewState = expected ?? (own?.key !== this.#ofPicture && own);
    this.#ofPicture = own?.key ?? "";
    if (expected) this.#expected = null;
    if (!viewState) return;
    const viewport = this.#stage.sharedViewport();
    if (viewState.view) viewport.show(viewState.view);
    else viewport.reset();
    this.#stage.player?.goTo(viewState);
  }

  /** A page that is shown again has a new player, which must be told its step again. */
  forgetPicture() {
    this.#ofPicture = "";
  }
}
