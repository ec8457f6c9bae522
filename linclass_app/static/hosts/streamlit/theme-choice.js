// Streamlit keeps the chosen theme apart for each path that it is loaded at, so a reload on another page forgets it.

import { attempt } from "../../js/keeping/store.js";

/** @typedef {{key: string, routes: string[]}} ThemeChoice Streamlit's key, with "{path}" in it, and the app's routes. */

/** @type {(key: string, address: string) => string} */
const keyAt = (key, address) => key.replace("{path}", () => new URL(address, window.location.href).pathname);

/**
 * The theme that Streamlit is about to take: "light" or "dark", or null for the system's.
 * @param {ThemeChoice} choice
 */
export function chosenTheme({ key }) {
  const asked = new URLSearchParams(window.location.search).getAll("embed_options").join();
  const kept = attempt(() => localStorage.getItem(keyAt(key, window.location.href))) || "";
  return (/(light|dark)_theme/i.exec(asked) ?? /(light|dark)/i.exec(kept))?.[1].toLowerCase() ?? null;
}

/**
 * Copy each new choice that is made in this tab to every page of the app.
 * @param {ThemeChoice} choice
 * @param {EventTarget} theme Fires "change" with the page's colours.
 */
export function shareThemeChoice({ key, routes }, theme) {
  /** @type {string | null | undefined} On arrival it may be only Streamlit's default, which must displace nothing. */
  let known;
  function spread() {
    try {
      const chosen = localStorage.getItem(keyAt(key, performance.getEntriesByType("navigation")[0].name));
      if (chosen && known !== undefined && chosen !== known)
        for (const route of routes) localStorage.setItem(keyAt(key, `./${route}`), chosen);
      known = chosen;
    } catch {
      // Where storage is blocked or full, Streamlit cannot keep the choice either.
    }
  }
  spread();
  theme.addEventListener("change", spread);
  // A choice need not change the colours: “Light” on a light system does not.
  window.addEventListener("pagehide", spread);
}
