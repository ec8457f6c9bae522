// A figure as a file.

import { make } from "../browser/dom.js";
import { embeddedFonts } from "./fonts.js";
import { GifWriter } from "./gif.js";
import { Palette } from "./palette.js";
import { PixelPainter } from "./pixel-painter.js";
import { SvgPainter } from "./svg-painter.js";

/** @import { Figure } from "./types.js" */

export const FAILURE = "This browser could not make the picture.";
const FRAMES_SAMPLED = 5;
const END_PAUSE_MS = 1500;

/** @param {Figure} figure */
export async function asSvg({ theme, width, height, pixels, frames, description, faces = [] }) {
  const painter = new SvgPainter(theme, width, height, pixels);
  painter.describe(description);
  frames[0](painter);
  painter.style(await embeddedFonts(faces));
  return new Blob([painter.source()], { type: "image/svg+xml" });
}

/** @type {(figure: Figure) => Promise<Blob>} */
export function asPng(figure) {
  const canvas = make("canvas");
  figure.frames[0](new PixelPainter(figure, canvas, figure.pixels.width));
  return new Promise((resolve, reject) =>
    canvas.toBlob((blob) => (blob ? resolve(blob) : reject(new Error("No PNG")))),
  );
}

/** @type {(figure: Figure, frame: number, perSecond: number) => number} The end is held before it starts again. */
export function millisecondsOf({ frames }, frame, perSecond) {
  return 1000 / perSecond + (frame === frames.length - 1 ? END_PAUSE_MS : 0);
}

/**
 * @param {Figure} figure
 * @param {number} perSecond
 * @param {(frame: number) => void} report Is told of each frame as it starts, and may throw to give up.
 */
export async function asGif(figure, perSecond, report) {
  const { frames, pixels } = figure;
  const canvas = make("canvas");
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { willReadFrequently: true }));
  /** @param {number} frame */
  const pixelsOf = (frame) => {
    frames[frame](new PixelPainter(figure, canvas, pixels.width));
    return context.getImageData(0, 0, pixels.width, pixels.height).data;
  };
  const sampled = Array.from({ length: FRAMES_SAMPLED }, (_, i) => (i * (frames.length - 1)) / (FRAMES_SAMPLED - 1));
  const palette = new Palette([...new Set(sampled.map(Math.round))].map(pixelsOf));
  const gif = new GifWriter(pixels.width, pixels.height, palette.colours);
  for (const frame of frames.keys()) {
    report(frame);
    await yieldToPage();
    gif.add(palette.indices(pixelsOf(frame)), millisecondsOf(figure, frame, perSecond));
  }
  return gif.blob();
}

/** A timer would wait a second in a tab that is not in front. */
function yieldToPage() {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(null);
  return new Promise((resolve) => (port1.onmessage = resolve)).finally(() => port1.close());
}
