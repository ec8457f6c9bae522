// Versioned JSON in one of the browser's storages, which may be full, or forbidden in an embedded page.

/** @import { Spec } from "../types.js" */

const VERSION = 3;
// More than the app ever writes under one key, and less than the server accepts in one message.
const MAX_LENGTH = 1_500_000;

/**
 * @template T
 * @param {() => T} access
 */
export function attempt(access) {
  try {
    return access();
  } catch {
    return null;
  }
}

/** @type {(value: any) => boolean} */
export const isObject = (value) => typeof value === "object" && value !== null;

/**
 * @param {string | null} text
 * @returns {Spec | null} Null unless it has a document and a list of edits. The engine checks what is in them.
 */
export function parseScene(text) {
  const kept = text && text.length <= MAX_LENGTH ? attempt(() => JSON.parse(text)) : null;
  if (kept?.document === undefined || !Array.isArray(kept.pending)) return null;
  return { ...kept, pending: kept.pending.filter((/** @type {any} */ edit) => edit?.kind) };
}

export class Store {
  #storage;
  #prefix;

  /**
   * @param {"localStorage" | "sessionStorage"} name
   * @param {string} prefix Of every key.
   */
  constructor(name, prefix) {
    this.#storage = attempt(() => window[name]);
    this.#prefix = prefix;
  }

  get isForbidden() {
    return !this.#storage;
  }

  /** @param {string} start */
  keys(start) {
    const whole = this.#prefix + start;
    return Object.keys(this.#storage ?? {}).flatMap((key) => (key.startsWith(whole) ? key.slice(whole.length) : []));
  }

  /** @param {string} key */
  text(key) {
    return this.#storage?.getItem(this.#prefix + key) ?? null;
  }

  /**
   * @param {string} key
   * @param {object | string} value
   * @returns {boolean} Whether there was room.
   */
  write(key, value) {
    const text = typeof value === "string" ? value : JSON.stringify({ ...value, version: VERSION });
    return attempt(() => this.#storage?.setItem(this.#prefix + key, text)) !== null;
  }

  /** @param {string} key */
  remove(key) {
    this.#storage?.removeItem(this.#prefix + key);
  }
}
