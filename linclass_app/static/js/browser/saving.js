// Handing the visitor a file that was made in the browser.

import { make } from "./dom.js";

const KEEP_DOWNLOAD_MS = 60_000;

/**
 * @param {Blob} blob
 * @param {string} name
 */
export function save(blob, name) {
  const address = URL.createObjectURL(blob);
  make("a", { href: address, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(address), KEEP_DOWNLOAD_MS);
}

/** @type {(text: string, name: string) => void} Without the byte-order mark, Excel assumes a legacy encoding. */
export const saveCsv = (text, name) => save(new Blob(["\ufeff", text], { type: "text/csv" }), name);
