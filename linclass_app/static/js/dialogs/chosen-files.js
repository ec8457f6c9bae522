// The files and pasted texts of one dialog. The engine asks for each when it lacks it.
// linclass_app/dialogs/held_files.py is the other end.

import { inBase64 } from "../controls/files.js";
import { newId } from "../keeping/scene_store.js";

// In base64, half of what a message may hold.
const PIECE_BYTES = 750_000;
const UNREADABLE =
  "The file could not be read. It may have changed since it was chosen; close this and choose it again.";

export class ChosenFiles {
  /** @type {Map<string, string>} What was typed in each box, by the box's name. */
  typed = new Map();
  /** @type {Map<string, Blob>} */
  #files = new Map();

  /**
   * @param {Blob} file Pasted text is one without a name.
   * @returns {{id: string, size: number, name?: string}} What stands for it among a dialog's choices.
   */
  add(file) {
    const id = newId();
    this.#files.set(id, file);
    return { id, size: file.size, ...(file instanceof File && { name: file.name }) };
  }

  /** @param {string} id */
  async *pieces(id) {
    // From now on it is a copy in memory, which a change on the disk cannot spoil.
    const contents = await this.#files
      .get(id)
      ?.arrayBuffer()
      .catch(() => null);
    if (!contents) throw new Error(UNREADABLE);
    const file = new Blob([contents]);
    this.#files.set(id, file);
    for (let start = 0; start === 0 || start < file.size; start += PIECE_BYTES)
      yield { id, size: file.size, start, data: await inBase64(file.slice(start, start + PIECE_BYTES)) };
  }

  /** @param {object} chosen */
  keepOnlyThoseIn(chosen) {
    const written = JSON.stringify(chosen);
    for (const id of this.#files.keys()) if (!written.includes(id)) this.#files.delete(id);
    this.typed.clear();
  }
}
