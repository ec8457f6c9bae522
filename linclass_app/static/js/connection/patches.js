// Applying the changes in an answer. linclass_app/engine/patches.py describes their form.

/**
 * Return the new value. It shares every unchanged part with the old, which is left as it was.
 * @param {any} old
 * @param {any} patch
 * @returns {any}
 */
export function patched(old, patch) {
  if (Array.isArray(patch)) return patch.length === 1 ? patch[0] : withRows(old, patch[0], patch[1], patch[2]);
  const next = Array.isArray(old) ? [...old] : { ...old };
  for (const [key, part] of Object.entries(patch)) {
    if (Array.isArray(part) && !part.length) delete next[key];
    else next[key] = patched(old[key], part);
  }
  return next;
}

/** @type {(old: unknown[], rows: number[], values: unknown[], length: number) => unknown[]} */
function withRows(old, rows, values, length) {
  const next = old.slice(0, length);
  rows.forEach((row, i) => (next[row] = values[i]));
  return next;
}
