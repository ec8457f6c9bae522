// The images of a board's points. Each stands above its marker, which still shows the class, the set and any mistake.

import { make } from "../browser/dom.js";

/** @import { Painter } from "../plot/painter.js" */
/** @import { Projection } from "../plot/viewport.js" */
/** @import { Colour, Points } from "../types.js" */
/** @typedef {{height: number, width: number, ink: number}} ImageFormat */

// With more points than this in view, they would hide each other.
const MOST_SHOWN = 60;
// In pixels: the side of a thumbnail, that of a large one, and the gap to the marker's centre.
const [SMALL, LARGE, GAP] = [28, 64, 9];
// A small canvas would be blurred when it is enlarged.
const LEAST_CANVAS = 128;

/** @type {WeakMap<number[], {colours: string, canvas: HTMLCanvasElement}>} */
const painted = new WeakMap();

/** @type {(row: number[], image: ImageFormat, ink: string, paper: string) => HTMLCanvasElement} */
function canvasOf(row, image, ink, paper) {
  const known = painted.get(row);
  if (known?.colours === ink + paper) return known.canvas;
  const side = Math.ceil(LEAST_CANVAS / image.height);
  const canvas = make("canvas", { width: side * image.width, height: side * image.height });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  Object.assign(context, { fillStyle: paper }).fillRect(0, 0, canvas.width, canvas.height);
  context.fillStyle = ink;
  row.forEach((value, i) => {
    if (value <= 0) return;
    context.globalAlpha = Math.min(1, value / image.ink);
    context.fillRect(side * (i % image.width), side * Math.floor(i / image.width), side, side);
  });
  painted.set(row, { colours: ink + paper, canvas });
  return canvas;
}

/**
 * Draw one image above a pixel, or beneath it at the top of the plot.
 * @param {Painter} painter
 * @param {Projection} projection
 * @param {number[]} pixel
 * @param {{row: number[], image: ImageFormat, colour: Colour, isLarge?: boolean}} thumbnail
 * @returns {number[]} Its left, top, right and bottom.
 */
export function drawThumbnail(painter, { area }, [x, y], { row, image, colour, isLarge }) {
  const { theme } = painter;
  const [height, gap] = [(isLarge ? LARGE : SMALL) * theme.scale, GAP * theme.scale];
  const width = (height * image.width) / image.height;
  const left = Math.max(area.left, Math.min(x - width / 2, area.left + area.width - width));
  const top = y - gap - height < area.top ? y + gap : y - gap - height;
  const [right, bottom] = [left + width, top + height];
  painter.image(canvasOf(row, image, theme.colour("ink"), theme.colour("paper")), [left, top, right, bottom]);
  painter.shape([[left, top, right, top, right, bottom, left, bottom]], { colour, closed: true });
  return [left, top, right, bottom];
}

/**
 * Draw those of the points in view that are not dimmed, if they are few.
 * @param {Painter} painter
 * @param {Projection} projection
 * @param {Points} points
 * @param {ImageFormat} image
 * @param {Set<number> | null} lit
 */
export function drawThumbnails(painter, projection, { x, y, id, label, values }, image, lit) {
  if (values?.[0]?.length !== image.height * image.width) return;
  const [xmin, xmax, ymin, ymax] = projection.window;
  const shown = [...id.keys()].filter(
    (i) => xmin <= x[i] && x[i] <= xmax && ymin <= y[i] && y[i] <= ymax && (!lit || lit.has(id[i])),
  );
  if (shown.length > MOST_SHOWN) return;
  for (const i of shown)
    drawThumbnail(painter, projection, projection.pixels([x[i], y[i]]), { row: values[i], image, colour: label[i] });
}
