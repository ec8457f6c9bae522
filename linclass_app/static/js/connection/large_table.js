// A large table in memory. Documents name it by its hash. linclass_app/scene/table.py describes its bytes.

import { attempt } from "../keeping/store.js";

const SHAPE_BYTES = 8;

/** @type {Map<string, WeakRef<LargeTable>>} A hash means the same to every stage. */
const inMemory = new Map();

export class LargeTable {
  /** @type {Map<number, any[]>} By a point's id. A row has numbers, or one text. */
  rows = new Map();

  /**
   * Throws if the data are cut short.
   * @param {string} hash
   * @param {ArrayBuffer} data
   */
  constructor(hash, data) {
    this.hash = hash;
    this.data = data;
    const [count, width] = new Uint32Array(data, 0, 2);
    const values = new Float64Array(data, SHAPE_BYTES, count * width);
    const ids = new Int32Array(data, SHAPE_BYTES + values.byteLength, count);
    const texts = width ? null : textsIn(data.slice(SHAPE_BYTES + ids.byteLength), count);
    ids.forEach((id, row) => {
      if (texts) return void this.rows.set(id, [texts[row]]);
      const cells = new Array(width);
      for (let column = 0; column < width; column++) cells[column] = values[row * width + column];
      this.rows.set(id, cells);
    });
    inMemory.set(hash, new WeakRef(this));
  }
}

/** @type {(data: ArrayBuffer, count: number) => string[]} */
function textsIn(data, count) {
  const texts = new TextDecoder("utf-8", { ignoreBOM: true }).decode(data).split("\0");
  if (texts.length !== count) throw new RangeError("The table is cut short.");
  return texts;
}

/** @param {string} hash It is found for as long as someone holds it. */
export function tableInMemory(hash) {
  return inMemory.get(hash)?.deref();
}

/**
 * @param {string} hash
 * @param {import("../keeping/table_store.js").TableStore} [store]
 */
export async function findTable(hash, store) {
  const known = tableInMemory(hash);
  if (known) return known;
  const data = await store?.read(hash);
  return (data && attempt(() => new LargeTable(hash, data))) ?? undefined;
}
