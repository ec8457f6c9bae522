// The tool in hand and the class it draws, shared by the toolbar and every board.

/** Fires "change". */
export class Toolbox extends EventTarget {
  tool = "add";
  #label = 0;
  #session;

  /** @param {import("./connection/session.js").Session} session */
  constructor(session) {
    super();
    this.#session = session;
  }

  get label() {
    return Math.min(this.#label, (this.#session.document?.classes.length ?? 1) - 1);
  }

  /** @param {{tool?: string, label?: number}} choice */
  choose({ tool = this.tool, label = this.#label }) {
    this.tool = tool;
    this.#label = label;
    this.dispatchEvent(new Event("change"));
  }
}
