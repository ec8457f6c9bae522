// A step's guess and goal. Until they are finished, the style sheet holds back the step's result.

import { make } from "../browser/dom.js";
import { Group } from "./group.js";

/** @import { Stage } from "../stage.js" */
/** @import { Spec } from "../types.js" */
/** @import { Views } from "./group.js" */

export class Guide {
  element = make("div", { class: "lc-guide lc-secondary", "data-testid": "guide", "aria-live": "polite" });
  #life = new AbortController();
  /** A goal stays reached while the visitor tries other things. */
  #wasReached = false;
  #isWaiting = false;
  #isGuessing = false;
  #hasNewResult = false;
  #isKept = false;
  #stage;
  #body;

  /**
   * @param {Stage} stage
   * @param {Views} views
   */
  constructor(stage, views) {
    this.#stage = stage;
    this.#body = new Group(stage, views);
    this.element.append(this.#body.element);
    stage.on("reframe", () => this.#leave(), this.#life.signal);
  }

  /** @param {Spec} spec */
  update({ name: route, tag: step, head, body, isGuessing, isFinished, news }) {
    const { session, completed } = this.#stage;
    // On a phone the guess stands above the board, which must not move under a finger.
    if (this.#isGuessing && session.holding) return;
    const isSettled = !session.holding && !session.isBehind;
    if (news && isSettled) this.#wasReached = true;
    const isOpen = isFinished || this.#wasReached;
    this.#body.update({ layout: "column", style: "", children: [isOpen ? body : head] });
    if (news && this.#isWaiting && !this.#isInView()) session.announceNews(`${news} Read more below.`);
    this.#hasNewResult ||= this.#isWaiting && isOpen;
    this.#show(!isOpen, isGuessing && !isOpen);
    if (this.#hasNewResult && !session.holding) this.#scrollToResult();
    if (isFinished && !session.holding && !this.#isKept) {
      this.#isKept = true;
      completed.add(route, step);
    }
  }

  dispose() {
    this.#life.abort();
    this.#body.dispose();
    this.#show(false, false);
  }

  /** For another step, or this one afresh. A phone has scrolled to its end. */
  #leave() {
    const { element } = this.#stage;
    this.#wasReached = false;
    if (element.getBoundingClientRect().top < 0) element.scrollIntoView();
  }

  /** @type {(isWaiting: boolean, isGuessing: boolean) => void} */
  #show(isWaiting, isGuessing) {
    [this.#isWaiting, this.#isGuessing] = [isWaiting, isGuessing];
    this.#stage.element.classList.toggle("lc-awaits-result", isWaiting);
    this.#stage.element.classList.toggle("lc-awaits-guess", isGuessing);
  }

  /** In a low window the result makes the panel scroll. */
  #scrollToResult() {
    this.#hasNewResult = false;
    requestAnimationFrame(() => {
      const panel = this.element.parentElement;
      if (panel) panel.scrollTop += this.element.getBoundingClientRect().top - panel.getBoundingClientRect().top;
    });
  }

  /** On a projector it has no box, and nothing is said. */
  #isInView() {
    const { top, height } = this.element.getBoundingClientRect();
    return top + height / 2 <= window.innerHeight;
  }
}
