// The tool in hand and the class it draws, shared by the toolbar and every board.

import { session } from "./session.js";

class Toolbox extends EventTarget {
  tool = "add";
  #label = 0;

  get label() {
    return Math.min(this.#label, (session.document?.classes.length ?? 1) - 1);
  }

  /** @param {{tool?: string, label?: number}} choice */
  choose({ tool = this.tool, label = this.#label }) {
    this.tool = tool;
    this.#label = label;
    this.dispatchEvent(new Event("change"));
  }
}

export const toolbox = new Toolbox();
