// The menu, and the buttons beside it.

import { button, drawing, icon, make, setAttribute } from "../../js/dom.js";

/** @import { Address } from "./address.js" */
/** @import { Place, Site } from "./host.js" */

const PROJECTOR_HELP = "Put the controls away, and enlarge the board, its type and its lines.";

/**
 * A link to one of the site's pages, which is followed without loading anything again.
 * @param {Address} address
 * @param {(route: string) => void} navigate
 * @param {{page: string, title: string}} place
 */
export function pageLink(address, navigate, { page, title }) {
  const link = make("a", { href: address.of(page), "data-route": page }, title);
  link.onclick = (event) => {
    // With a modifier, the browser opens a new tab or window.
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    navigate(page);
  };
  return link;
}

export class Header {
  #menu = make("nav", { "aria-label": "Pages" });

  /**
   * @param {Site} site
   * @param {Address} address
   * @param {import("./looks.js").Looks} looks
   * @param {{navigate: (route: string) => void, share: () => void}} acts
   */
  constructor({ menu, logo, licences }, address, looks, { navigate, share }) {
    /** @param {Place} place */
    const link = (place) => pageLink(address, navigate, place);
    for (const [heading, places] of Object.entries(menu)) {
      const summary = make("summary", {}, heading, icon("expand_more"));
      this.#menu.append(
        ...(heading ? [make("details", {}, summary, make("div", {}, ...places.map(link)))] : places.map(link)),
      );
    }
    const opener = button({ label: "Menu", icon: "menu", iconOnly: true }, () =>
      this.#unfold(opener.ariaExpanded !== "true"),
    );
    const mark = Object.assign(drawing(logo), { alt: "LinClass" });
    const leaver = button({ label: "Leave projector mode", icon: "close_fullscreen", iconOnly: true }, () => {
      looks.toggleProjector();
      projector.focus();
    });
    const projector = button({ label: "Projector", icon: "present_to_all", help: PROJECTOR_HELP }, () =>
      looks.toggleProjector(),
    );
    const about = make(
      "a",
      { class: "lc-button", href: licences, target: "_blank", title: "Licences", "aria-label": "Licences" },
      icon("info"),
    );
    const buttons = make(
      "div",
      { class: "lc-site-buttons" },
      button(
        { label: "Share", icon: "share", help: "A link and QR code, files, pictures and a Python script." },
        share,
      ),
      projector,
      button({ label: "Light or dark", icon: "contrast", iconOnly: true }, () => looks.toggleDark()),
      about,
    );
    opener.classList.add("lc-site-opener");
    leaver.classList.add("lc-site-leaver");
    this.opener = opener;
    this.element = make("header", { class: "lc-site-header" }, opener, mark, this.#menu, buttons, leaver);
    document.addEventListener("pointerdown", (event) => this.#closeAllBut(event.composedPath()), { capture: true });
    document.addEventListener("focusin", (event) => this.#closeAllBut(event.composedPath()));
    document.addEventListener("keydown", ({ key }) => key === "Escape" && this.#closeAllBut([]));
    this.#menu.addEventListener("click", ({ target }) => target instanceof HTMLAnchorElement && this.#closeAllBut([]));
  }

  /** @param {Place} place */
  show({ page }) {
    for (const link of this.#menu.querySelectorAll("a"))
      setAttribute(link, "aria-current", link.dataset.route === page ? "page" : null);
    this.#closeAllBut([]);
  }

  /** @param {boolean} isOpen On a phone the whole menu is folded away. */
  #unfold(isOpen) {
    setAttribute(this.opener, "aria-expanded", isOpen);
  }

  /** @param {EventTarget[]} touched */
  #closeAllBut(touched) {
    for (const list of this.#menu.querySelectorAll("details")) if (!touched.includes(list)) list.open = false;
    if (!touched.includes(this.#menu) && !touched.includes(this.opener)) this.#unfold(false);
  }
}
