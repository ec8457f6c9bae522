// Ways to keep a deck and its answers where a browser will not clear them. Safari clears a site's storage after seven
// days without a visit, and a frame's when it quits.

import { button, make } from "../browser/dom.js";
import { save } from "../browser/saving.js";
import { View } from "../view.js";

/** @import { Spec } from "../types.js" */

const NOT_SAFE = "A browser may clear its decks.";
const IN_A_FRAME = "Inside another site's page, your browser may forget your answers when it closes.";
const NO_LINK = "Open the deck's file in a tab of its own";

/** @type {WeakSet<Spec>} The versions of decks that have been saved. The engine sends a new object for each change. */
const savedDecks = new WeakSet();

/** In the editor. It asks for a copy until the deck has been saved as it now is. */
export class DeckCopy extends View {
  #prompt = make("span", { class: "lc-text lc-hint" }, NOT_SAFE);
  #button = button({ label: "Save a copy", icon: "download", help: "The deck as a file." }, () => this.#save());
  element = make("div", { class: "lc-row lc-inline" }, this.#prompt, this.#button);
  #file = "";

  /** @param {Spec} spec */
  update({ file }) {
    this.#file = file;
    const deck = this.stage.session.document?.papers?.deck;
    const isWanted = Boolean(deck?.steps.length) && !savedDecks.has(deck);
    this.#prompt.hidden = !isWanted;
    this.#button.classList.toggle("lc-primary", isWanted);
  }

  async #save() {
    const { session } = this.stage;
    // The file may reach students, so later changes keep its questions as earlier versions.
    if (session.document?.papers?.deck?.steps.some((/** @type {Spec} */ step) => step.draft) || session.isBehind) {
      session.edit({ kind: "act", name: "deck.saved", value: true });
    }
    // Words that were just typed belong in the file.
    if (session.isConnected) await session.settled();
    if (session.hasPending(session.scene)) session.notify("The file lacks the edits that still wait for the server.");
    const deck = session.document?.papers?.deck;
    if (!deck) return;
    save(new Blob([JSON.stringify(deck)], { type: "application/json" }), this.#file);
    savedDecks.add(deck);
    this.update({ file: this.#file });
  }
}

/** Shown only in a frame. */
export class OwnTab {
  #link = make("a", { target: "_blank", rel: "noopener" });
  element = make("p", { class: "lc-text lc-warning" }, `${IN_A_FRAME} `, this.#link);

  /** @param {Spec} spec Its `query` opens the deck on this page, or is null if no link can. */
  update({ query }) {
    this.element.hidden = window.top === window;
    this.#link.textContent = query === null ? NO_LINK : "Answer in a tab of its own";
    this.#link.setAttribute("href", window.location.pathname + (query ?? ""));
  }
}
