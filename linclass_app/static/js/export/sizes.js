// The sizes that a figure can have.

/** @import { Size } from "./types.js" */

/** @type {Record<string, Size>} */
export const NAMED_SIZES = {
  "Slide, 16:9": { width: 2560, height: 1440, density: 8 / 3 },
  "Slide, 4:3": { width: 1920, height: 1440, density: 8 / 3 },
  "Handout, one column": { width: 1200, height: 1200, density: 2.8 },
  "Handout, full width": { width: 2100, height: 1400, density: 2.5 },
};
export const SLIDE = NAMED_SIZES["Slide, 16:9"];
/** Of either side. Safari on a phone allows no larger canvas. */
export const PIXELS = { fewest: 320, most: 4096, mostInGif: 1600 };

/** @type {(size: Size) => Size} A GIF is kept small. */
export function halved({ width, height, density }) {
  return { width: width / 2, height: height / 2, density: density / 2 };
}

/** @type {(width: number, height: number) => Size} Its type takes the share of it that a slide's does. */
export function typedSize(width, height) {
  const likeSlide = SLIDE.density * Math.sqrt((width * height) / (SLIDE.width * SLIDE.height));
  return { width, height, density: Math.min(Math.max(1, likeSlide), Math.min(width, height) / PIXELS.fewest) };
}
