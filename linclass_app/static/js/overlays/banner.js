// The line over the stage that tells of a refusal, slow work or an engine that does not answer.

import { make } from "../browser/dom.js";

const NOTICE_MS = 7000;
const STALE = "Your edits are kept, but the faded results are out of date.";
const STALE_UNKEPT = "The faded results are out of date.";

export class Banner {
  #line = make("div", { class: "lc-banner", role: "status" });
  element = make("div", { class: "lc-banner-rail" }, this.#line);
  #messages = { notice: "", news: "", trouble: "", progress: "" };
  #timer = 0;
  /** The session's revision when the visitor first did something after the notice. */
  #actedAt = Infinity;

  /**
   * @param {import("../connection/session.js").Session} session
   * @param {import("../connection/contact.js").Contact} contact
   * @param {HTMLElement} stage Its element.
   */
  constructor(session, contact, stage) {
    for (const event of ["state", "progress"])
      session.on(event, (busy) => this.#say({ progress: busy ? `${busy}…` : "" }));
    for (const kind of ["notice", "news"]) {
      session.on(kind, (words) => {
        const none = { notice: "", news: "" };
        this.#actedAt = Infinity;
        clearTimeout(this.#timer);
        this.#timer = setTimeout(() => this.#say(none), NOTICE_MS);
        this.#say({ ...none, [kind]: words });
      });
    }
    // A refusal goes once a later action has succeeded. The action that brought it may have changed the scene too.
    for (const type of ["pointerdown", "keydown", "input"]) {
      stage.addEventListener(type, () => (this.#actedAt = Math.min(this.#actedAt, session.revision)), true);
    }
    session.on("picture", () => session.revision > this.#actedAt && this.#say({ notice: "" }));
    contact.on("change", () => {
      const { trouble, isStale } = contact;
      this.#say({ trouble: trouble && isStale ? `${trouble} ${contact.keepsEdits ? STALE : STALE_UNKEPT}` : trouble });
    });
  }

  /** What was said of one page or step is not said over the next. */
  forget() {
    this.#say({ notice: "", news: "" });
  }

  dispose() {
    clearTimeout(this.#timer);
  }

  /** @param {{notice?: string, news?: string, trouble?: string, progress?: string}} change */
  #say(change) {
    const { notice, news, trouble, progress } = Object.assign(this.#messages, change);
    const words = notice || trouble || news || progress;
    if (this.#line.textContent !== words) this.#line.textContent = words;
    this.#line.classList.toggle("lc-warning", Boolean(notice));
    this.element.classList.toggle("lc-lasting", Boolean(trouble) && !notice);
  }
}
