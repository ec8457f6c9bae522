// The menu, and the buttons beside it.

import { closeOnPressOutside } from "../../js/overlays/dismissal.js";
import { button, drawing, icon, make, setAttribute } from "../../js/browser/dom.js";

/** @import { Address } from "./address.js" */
/** @import { Place, Site } from "./host.js" */

const SHARE_HELP = "A link and QR code, files, pictures and a Python script.";
const PROJECTOR_HELP = "Hide the controls, and enlarge the board, its text and its lines.";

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

/** @param {HTMLElement} opener What follows it shows while it is expanded. */
function unfolding(opener) {
  setAttribute(opener, "aria-expanded", false);
  opener.onclick = () => setAttribute(opener, "aria-expanded", opener.getAttribute("aria-expanded") === "false");
  return opener;
}

export class Header {
  #menu = make("nav", { "aria-label": "Pages" });

  /**
   * @param {Site} site
   * @param {Address} address
   * @param {import("./appearance.js").Appearance} appearance
   * @param {{navigate: (route: string) => void, share: () => void}} acts
   */
  constructor({ menu, logo, files }, address, appearance, { navigate, share }) {
    for (const [heading, places] of Object.entries(menu)) {
      const links = places.map((place) => pageLink(address, navigate, place));
      const opener = make("button", { type: "button", class: "lc-button" }, heading, icon("expand_more"));
      this.#menu.append(...(heading ? [make("div", {}, unfolding(opener), make("div", {}, ...links))] : links));
    }
    // On a phone the whole menu is folded away.
    const opener = unfolding(button({ label: "Menu", icon: "menu", iconOnly: true }, () => {}));
    const project = () => appearance.toggleProjector();
    const leaver = button({ label: "Leave projector mode", icon: "close_fullscreen", iconOnly: true }, project);
    const buttons = make(
      "div",
      { class: "lc-site-buttons" },
      button({ label: "Projector", icon: "present_to_all", help: PROJECTOR_HELP }, project),
      button({ label: "Share", icon: "share", help: SHARE_HELP }, share),
      button({ label: "Light or dark", icon: "contrast", iconOnly: true }, () => appearance.toggleDark()),
      make(
        "a",
        { href: `${files}licences.txt`, target: "_blank", title: "Licences", "aria-label": "Licences" },
        icon("info"),
      ),
    );
    opener.classList.add("lc-site-opener");
    leaver.classList.add("lc-site-leaver");
    const mark = Object.assign(drawing(logo), { alt: "LinClass" });
    this.element = make("header", { class: "lc-site-header" }, opener, this.#menu, mark, buttons, leaver);
    closeOnPressOutside({
      isOpen: () => this.element.querySelector('[aria-expanded="true"]') !== null,
      contains: (path) => path.includes(this.#menu) || path.includes(opener),
      close: () => this.#foldAllBut([]),
    });
    // Within the menu nothing folds until the press is over, or another entry would move under the finger.
    this.element.addEventListener("click", (event) => this.#foldAllBut(event.composedPath()));
    document.addEventListener("keyup", (event) => event.key === "Tab" && this.#foldAllBut(event.composedPath()));
    document.addEventListener("keydown", ({ key }) => key === "Escape" && this.#foldAllBut([]));
    this.#menu.addEventListener("click", ({ target }) => target instanceof HTMLAnchorElement && this.#foldAllBut([]));
  }

  /** @param {Place} place */
  show({ page }) {
    for (const link of this.#menu.querySelectorAll("a"))
      setAttribute(link, "aria-current", link.dataset.route === page ? "page" : null);
    this.#foldAllBut([]);
  }

  /** @param {(EventTarget | null)[]} touched */
  #foldAllBut(touched) {
    for (const opener of this.element.querySelectorAll("[aria-expanded]"))
      if (!touched.includes(opener) && !touched.includes(opener.nextElementSibling))
        setAttribute(opener, "aria-expanded", false);
  }
}
