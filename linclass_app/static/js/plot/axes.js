// The frame, ticks and names of a plot's axes.

/** @import { Painter } from "./painter.js" */
/** @import { Projection } from "./viewport.js" */

/**
 * The rectangle left for the data once the axes have their room. It does not depend on the ticks, so it never jumps.
 * @param {number} width
 * @param {number} height
 * @param {string[] | null} names Null for a plot without axes.
 * @param {number} scale The theme's.
 */
export function plottingArea(width, height, names, scale) {
  const [left, bottom] = names
    ? [names[1] ? 50 : 36, names[0] ? 33 : 18].map((room) => Math.round(room * scale))
    : [1, 1];
  return { left, top: 1, width: Math.max(1, width - left - 1), height: Math.max(1, height - bottom - 1) };
}

/**
 * Round values about `step` apart, each with its label.
 * @param {number} low
 * @param {number} high
 * @param {number} roughStep
 */
function ticks(low, high, roughStep) {
  const power = 10 ** Math.floor(Math.log10(roughStep));
  const step = power * ([1, 2, 5].find((multiple) => multiple * power >= roughStep) ?? 10);
  const first = Math.ceil(low / step);
  return Array.from({ length: Math.min(50, Math.floor(high / step) - first + 1) }, (_, i) => {
    const value = Number(((first + i) * step).toPrecision(14));
    const brief = value.toExponential().replace("+", "");
    const words = String(value).length > 5 && brief.length < String(value).length ? brief : String(value);
    return { value, words: words.replaceAll("-", "−") };
  });
}

/**
 * @param {Projection} projection
 * @param {number} scale
 */
function ticksOf({ window, units, area }, scale) {
  const spacing = scale * Math.min(60, Math.max(28, area.height / 5));
  const widest = Math.max(...ticks(window[0], window[1], spacing * units[0]).map(({ words }) => words.length));
  const up = ticks(window[2], window[3], spacing * units[1]);
  // One label gives no scale, and a tick at the very top has none.
  const labelled = up.filter(({ value }) => value < window[3] - 5 * scale * units[1]);
  return {
    across: ticks(window[0], window[1], Math.max(spacing, (widest + 2) * 7 * scale) * units[0]),
    up: labelled.length > 1 ? up : ticks(window[2], window[3], (spacing / 2) * units[1]),
  };
}

/**
 * The lines inside the plotting area.
 * @param {Painter} painter
 * @param {Projection} projection
 */
export function drawGrid(painter, projection) {
  const { left, top, width, height } = projection.area;
  const { across, up } = ticksOf(projection, painter.theme.scale);
  const lines = [
    ...across.map(({ value }) => projection.across(value)).map((x) => [x, top, x, top + height]),
    ...up.map(({ value }) => projection.down(value)).map((y) => [left, y, left + width, y]),
  ];
  painter.shape(lines, { colour: "muted", width: 1 / painter.theme.scale, opacity: 0.12 });
}

/**
 * Everything outside the plotting area.
 * @param {Painter} painter
 * @param {Projection} projection
 * @param {string[] | null} names
 * @param {number} covered The width of the buttons in the lower right corner. A long name moves left to avoid them.
 */
export function drawAxes(painter, projection, names, covered = 0) {
  const { area } = projection;
  const [left, top, right, bottom] = [area.left, area.top, area.left + area.width, area.top + area.height];
  const { scale } = painter.theme;
  const frame = [left, top, right, top, right, bottom, left, bottom];
  painter.shape([frame], { colour: "muted", width: 2 / scale, opacity: 0.4, closed: true });
  if (!names) return;
  const { across, up } = ticksOf(projection, scale);
  for (const { value, words } of across) {
    const x = projection.across(value);
    if (x + 3.5 * scale * words.length < right) painter.text(words, x, bottom + 10 * scale, { colour: "muted" });
  }
  for (const { value, words } of up) {
    const y = projection.down(value);
    const style = { colour: "muted", size: Math.min(12, 62 / words.length) };
    if (y > top + 5 * scale) painter.text(words, left - 4 * scale, y, { ...style, align: "right" });
  }
  const halfName = 3 * scale * names[0].length;
  const middle = Math.min((left + right) / 2, Math.max(halfName, right - covered - halfName));
  painter.text(names[0], middle, bottom + 25 * scale, { size: 13 });
  painter.text(names[1], 8 * scale, (top + bottom) / 2, { size: 13, upright: true });
}
