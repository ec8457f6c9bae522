// How to join a room: its QR code, its address and its code.

import { make, whenChanged } from "../browser/dom.js";

export class Door {
  element = make("div", { class: "lc-door" });

  update = whenChanged((/** @type {import("../types.js").Spec} */ { link, picture, address, code }) => {
    const anchor = make("a", { href: link, target: "_blank", "data-testid": "join-link" }, address);
    const qr = make("img", { src: picture, alt: "QR code that joins the room" });
    this.element.replaceChildren(qr, make("p", {}, "Scan it, or go to ", anchor), make("strong", {}, code));
  });
}
