// Light or dark, projector mode, and whether the site is embedded in a course page.

const CHOICE = "theme";
export const FONT = '"Source Sans", sans-serif';

export class Appearance {
  #system = matchMedia("(prefers-color-scheme: dark)");
  /** @type {string | null} */
  #chosen;
  #address;
  #store;
  #changed;

  /**
   * @param {import("./address.js").Address} address
   * @param {import("../../js/keeping/store.js").Store} store
   * @param {(appearance: Appearance["now"]) => void} changed
   */
  constructor(address, store, changed) {
    this.#address = address;
    this.#store = store;
    this.#changed = changed;
    const asked = /(light|dark)_theme/.exec(String(address.parameters.getAll("embed_options")));
    this.#chosen = asked?.[1] ?? store.text(CHOICE);
    this.#system.onchange = () => this.apply();
  }

  get now() {
    const dark = this.#chosen ? this.#chosen === "dark" : this.#system.matches;
    return { dark, paper: dark ? "#12151c" : "#ffffff", font: FONT, projector: this.#address.isOn("projector") };
  }

  toggleDark() {
    const dark = !this.now.dark;
    // Choosing the system's own goes back to following it.
    this.#chosen = dark === this.#system.matches ? "" : dark ? "dark" : "light";
    this.#store.write(CHOICE, this.#chosen);
    this.apply();
  }

  toggleProjector() {
    this.#address.setProjector(!this.now.projector);
    this.apply();
  }

  apply() {
    const { now } = this;
    const { classList, style } = document.documentElement;
    classList.toggle("lc-site-dark", now.dark);
    classList.toggle("lc-site-projector", now.projector);
    classList.toggle("lc-site-embedded", this.#address.isOn("embed"));
    style.setProperty("--lc-font", now.font);
    this.#changed(now);
  }
}
