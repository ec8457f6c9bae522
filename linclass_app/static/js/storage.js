// Scenes kept in the browser. Each tab has its own copy; a new tab starts from the one edited last.

/** @typedef {{document: import("./types.js").SceneDocument | null, pending: import("./types.js").Edit[]}} Saved */

// Two deployments on one host keep their scenes apart.
const PREFIX = `linclass:${new URL(".", window.location.href).pathname}:`;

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
  const saved = attempt(() => JSON.parse(read(scene) ?? "null"));
  const pending = Array.isArray(saved?.pending) ? saved.pending : [];
  return { document: saved?.document ?? null, pending: pending.filter((/** @type {any} */ edit) => edit?.kind) };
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
