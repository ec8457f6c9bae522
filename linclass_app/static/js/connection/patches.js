// Applying the changes in an answer. linclass_app/engine/patches.py describes their form.

/**
 * Return the new value. It shares every unchanged part with the old, which is left as it was.
 * @param {any} old
 * @param {any} patch
 * @returns {any}
 */
export function patched(old, patch) {
  if (Array.isArray(patch)) return patch[0];
  const next = Array.isArray(old) ? [...old] : { ...old };
  for (const [key, part] of Object.entries(patch)) {
    if (Array.isArray(part) && !part.length) delete next[key];
    else next[key] = patched(old[key], part);
  }
  return next;
}
