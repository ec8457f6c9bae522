// On the map: how much of each lesson the visitor has done, and where to go on. Only the browser knows.

import { icon, make } from "../browser/dom.js";
import { followLink } from "./containers.js";

/** @import { Stage } from "../stage.js" */
/** @import { Spec } from "../types.js" */

/** Shows its block again when another tab has done a step. */
class FollowingTabs {
  #life = new AbortController();
  /** @type {Spec | null} */
  #spec = null;

  /** @param {Stage} stage */
  constructor(stage) {
    this.stage = stage;
    window.addEventListener("storage", () => this.#spec && this.update(this.#spec), { signal: this.#life.signal });
  }

  /** @param {Spec} spec */
  update(spec) {
    this.#spec = spec;
  }

  dispose() {
    this.#life.abort();
  }
}

export class StepsDone extends FollowingTabs {
  element = make("span", { class: "lc-steps-done" });

  /** @param {Spec} spec */
  update(spec) {
    super.update(spec);
    const done = spec.steps - this.stage.completed.missing(spec.name, spec.steps).length;
    if (done === spec.steps) this.element.replaceChildren(icon("check"), "Done");
    else this.element.textContent = done ? `${done} of ${spec.steps} done` : "";
  }
}

export class NextLesson extends FollowingTabs {
  #link = make("a", { class: "lc-button lc-primary" });
  #words = make("span");
  element = make("div", { class: "lc-next-lesson" }, this.#link, this.#words);

  /** @param {Spec} spec */
  update(spec) {
    super.update(spec);
    const { completed } = this.stage;
    /** @type {Spec[]} */
    const lessons = spec.lessons;
    const left = lessons.filter(({ route, steps }) => completed.missing(route, steps).length);
    const isNew = lessons.every(({ route, steps }) => completed.missing(route, steps).length === steps);
    this.#words.textContent = isNew
      ? spec.welcome
      : `You have done ${lessons.length - left.length} of ${lessons.length} lessons in this browser.`;
    this.#link.hidden = !left.length;
    if (!left.length) return;

    const [{ route, title, steps }] = left;
    const [step] = completed.missing(route, steps);
    this.#link.replaceChildren(isNew ? "Start here" : `Go on with ${title}`, icon("arrow_forward"));
    this.#link.setAttribute("href", route);
    const edit = isNew ? undefined : { kind: "act", name: spec.opensStep, value: step };
    this.#link.onclick = (event) => followLink(this.stage, event, route, edit);
  }
}
