// Scenes kept in the browser. Each tab has its own copy; a new tab starts from the one edited last.

/** @typedef {{document: import("./types.js").SceneDocument | null, pending: import("./types.js").Edit[]}} Saved */

// Two deployments on one host keep their scenes apart.
const PREFIX = `linclass:${new URL(".", window.location.href).pathname}:`;
// More than any scene takes, and less than the server accepts in one message.
const MAX_LENGTH = 1_500_000;

/**
 * Storage may be full, or forbidden in an embedded page. The app then works without it.
 * @template T
 * @param {() => T} access
 */
function attempt(access) {
  try {
    return access();
  } catch {
    return null;
  }
}

/** @param {string} scene */
function read(scene) {
  return attempt(() => sessionStorage.getItem(PREFIX + scene) ?? localStorage.getItem(PREFIX + scene));
}

/**
 * @param {string} scene
 * @returns {Saved}
 */
export function load(scene) {
  const text = read(scene);
  if (text === null) return { document: null, pending: [] };
  const saved = text.length > MAX_LENGTH ? null : attempt(() => JSON.parse(text));
  if (saved?.document === undefined || !Array.isArray(saved.pending)) {
    // The server refuses an empty document, so this is put aside and reported like any other that it cannot open.
    return { document: /** @type {any} */ ({}), pending: [] };
  }
  return { document: saved.document, pending: saved.pending.filter((/** @type {any} */ edit) => edit?.kind) };
}

/**
 * @param {string} scene
 * @param {Saved} saved
 * @param {boolean} forNewTabs
 */
export function save(scene, saved, forNewTabs) {
  const text = JSON.stringify(saved);
  attempt(() => sessionStorage.setItem(PREFIX + scene, text));
  if (forNewTabs) attempt(() => localStorage.setItem(PREFIX + scene, text));
}

/**
 * Put aside a scene that this version cannot open, so that saving the next one does not destroy it.
 * @param {string} scene
 */
export function setAside(scene) {
  attempt(() => localStorage.setItem(`${PREFIX}${scene}:unreadable`, read(scene) ?? ""));
}
