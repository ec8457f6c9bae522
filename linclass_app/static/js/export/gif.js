// Writes a GIF89a that loops, with one table of 256 colours. A frame holds only the pixels that changed.

const UNCHANGED = 0;
const INDEX_BITS = 8;
const [CLEAR, END, FIRST_CODE, MOST_CODES] = [256, 257, 258, 4096];
const LONGEST_BLOCK = 255;

/** @param {string} words */
const ascii = (words) => new TextEncoder().encode(words);
/** @param {number} value */
const twoBytes = (value) => [value & 255, value >> 8];

export class GifWriter {
  /** @type {Uint8Array<ArrayBuffer>[]} */
  #parts = [];
  /** @type {Uint8Array | null} */
  #previous = null;
  #size;

  /**
   * @param {number} width
   * @param {number} height
   * @param {number[]} colours As 0xRRGGBB. No pixel may have the first.
   */
  constructor(width, height, colours) {
    this.#size = [...twoBytes(width), ...twoBytes(height)];
    const table = Array.from({ length: 2 ** INDEX_BITS }, (_, i) => colours[i] ?? 0);
    const hasFullTable = 0xf7;
    this.#write([...ascii("GIF89a"), ...this.#size, hasFullTable, 0, 0]);
    this.#write(table.flatMap((colour) => [colour >> 16, (colour >> 8) & 255, colour & 255]));
    const loopsForEver = [0x21, 0xff, 11, ...ascii("NETSCAPE2.0"), 3, 1, 0, 0, 0];
    this.#write(loopsForEver);
  }

  /**
   * @param {Uint8Array} indices Of each pixel's colour, row by row.
   * @param {number} milliseconds
   */
  add(indices, milliseconds) {
    const previous = this.#previous;
    const changes = previous ? indices.map((index, i) => (index === previous[i] ? UNCHANGED : index)) : indices;
    this.#previous = indices;
    const [staysBeneathNext, hasTransparency] = [4, previous ? 1 : 0];
    const hundredths = twoBytes(Math.round(milliseconds / 10));
    this.#write([0x21, 0xf9, 4, staysBeneathNext | hasTransparency, ...hundredths, UNCHANGED, 0]);
    this.#write([0x2c, 0, 0, 0, 0, ...this.#size, 0, INDEX_BITS]);
    this.#write(inBlocks(compressed(changes)));
  }

  blob() {
    const trailer = ascii(";");
    return new Blob([...this.#parts, trailer], { type: "image/gif" });
  }

  /** @param {number[]} bytes */
  #write(bytes) {
    this.#parts.push(Uint8Array.from(bytes));
  }
}

/** @param {number[]} bytes Each block begins with its length, and an empty one ends them. */
function inBlocks(bytes) {
  const blocks = [];
  for (let at = 0; at < bytes.length; at += LONGEST_BLOCK) {
    const block = bytes.slice(at, at + LONGEST_BLOCK);
    blocks.push(block.length, ...block);
  }
  return [...blocks, 0];
}

/** @param {Uint8Array} indices Compress by LZW: each code stands for an earlier run and one more index. */
function compressed(indices) {
  /** @type {number[]} */
  const bytes = [];
  /** By a run's code and the next index, the code of the longer run. */
  const codes = new Uint16Array(MOST_CODES << INDEX_BITS);
  let [next, waiting, waitingBits] = [FIRST_CODE, 0, 0];
  /** @param {number} code It takes as many bits as the highest code so far. */
  const emit = (code) => {
    waiting |= code << waitingBits;
    for (waitingBits += 32 - Math.clz32(next - 1); waitingBits >= 8; waitingBits -= 8, waiting >>= 8) {
      bytes.push(waiting & 255);
    }
  };
  emit(CLEAR);
  let run = indices[0];
  for (let i = 1; i < indices.length; i++) {
    const longer = (run << INDEX_BITS) | indices[i];
    if (codes[longer]) {
      run = codes[longer];
      continue;
    }
    emit(run);
    run = indices[i];
    if (next < MOST_CODES) codes[longer] = next++;
    else {
      emit(CLEAR);
      codes.fill(0);
      next = FIRST_CODE;
    }
  }
  emit(run);
  // A reader makes a code of the last run too, and may then expect one more bit.
  next = Math.min(next + 1, MOST_CODES);
  emit(END);
  return waitingBits ? [...bytes, waiting] : bytes;
}
