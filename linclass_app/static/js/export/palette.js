// The few colours that a GIF may have. Regions and markers keep theirs exactly, so nothing is dithered.

/** Index 0 is left for "as in the frame before". */
const MOST_COLOURS = 255;

/** @type {(rgba: Uint8ClampedArray, pixel: number) => number} As 0xRRGGBB. */
const colourAt = (rgba, pixel) => (rgba[4 * pixel] << 16) | (rgba[4 * pixel + 1] << 8) | rgba[4 * pixel + 2];

/** @type {(one: number, other: number) => number} */
function squaredDistance(one, other) {
  const red = (one >> 16) - (other >> 16);
  const green = ((one >> 8) & 255) - ((other >> 8) & 255);
  const blue = (one & 255) - (other & 255);
  return red * red + green * green + blue * blue;
}

export class Palette {
  /** As 0xRRGGBB. */
  colours = [0xffffff];
  /** By colour, its index, or 0 until it is first met. */
  #known = new Uint8Array(2 ** 24);

  /**
   * Each colour in turn is the one whose absence would show most.
   * @param {Uint8ClampedArray[]} samples Frames as RGBA.
   */
  constructor(samples) {
    /** @type {Map<number, number>} */
    const counts = new Map();
    for (const rgba of samples) {
      for (let start = 0, end = 0; start < rgba.length / 4; start = end) {
        const colour = colourAt(rgba, start);
        while (end < rgba.length / 4 && colourAt(rgba, end) === colour) end++;
        counts.set(colour, (counts.get(colour) ?? 0) + end - start);
      }
    }
    const candidates = [...counts].map(([colour, count]) => ({ colour, count, error: count * 2 ** 18 }));
    while (this.colours.length <= MOST_COLOURS) {
      const { colour, error } = candidates.reduce((worst, each) => (each.error > worst.error ? each : worst));
      if (!error) break;
      this.colours.push(colour);
      for (const each of candidates)
        each.error = Math.min(each.error, each.count * squaredDistance(each.colour, colour));
    }
  }

  /** @param {Uint8ClampedArray} rgba Return the index of the nearest colour to each pixel. */
  indices(rgba) {
    const indices = new Uint8Array(rgba.length / 4);
    for (let pixel = 0; pixel < indices.length; pixel++) {
      const colour = colourAt(rgba, pixel);
      indices[pixel] = this.#known[colour] ||= this.#nearest(colour);
    }
    return indices;
  }

  /** @param {number} colour */
  #nearest(colour) {
    const distances = this.colours.slice(1).map((other) => squaredDistance(colour, other));
    return 1 + distances.indexOf(Math.min(...distances));
  }
}
