// The row beneath a lesson: its derivation, and the ways onward.

import { Prose } from "../../js/blocks/prose.js";
import { button, icon, make } from "../../js/browser/dom.js";
import { pageLink } from "./header.js";

export class Footer {
  element = make("footer", { class: "lc-site-footer", hidden: "" });
  #address;
  #acts;

  /**
   * @param {import("./address.js").Address} address
   * @param {{navigate: (route: string) => void, takeAlong: () => void, notation: () => string}} acts
   */
  constructor(address, acts) {
    this.#address = address;
    this.#acts = acts;
  }

  /** @param {import("../../js/types.js").Spec | null} footer As linclass_app/hosts/worker/rehearsal.py gives it. */
  show(footer) {
    this.element.hidden = !footer;
    if (!footer) return this.element.replaceChildren();
    const prose = new Prose();
    const derivation = make("details", {}, make("summary", {}, icon("chevron_right"), "The derivation"), prose.element);
    derivation.ontoggle = () => {
      prose.update(footer.derivations[this.#acts.notation()]);
      if (derivation.open) derivation.scrollIntoView({ block: "nearest" });
    };
    const taker = button(
      { label: "Open in the Playground", icon: "open_in_new", help: footer.takeAlong },
      this.#acts.takeAlong,
    );
    const onward = footer.following && pageLink(this.#address, this.#acts.navigate, footer.following);
    onward?.prepend(icon("arrow_forward"));
    this.element.replaceChildren(derivation, taker, onward ?? "");
  }
}
