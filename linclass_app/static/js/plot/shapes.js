// The marker of each class, as a polygon of about the same area as the unit circle.

/** @type {(corners: number, radii: number[], turn?: number) => number[]} */
const polygon = (corners, radii, turn = 0) =>
  Array.from({ length: corners }, (_, i) => {
    const angle = 2 * Math.PI * (i / corners + turn);
    return [Math.sin(angle), -Math.cos(angle)].map((part) => part * radii[i % radii.length]);
  }).flat();

/** @type {(turn: number) => number[]} */
const cross = (turn) =>
  [0, 1, 2, 3].flatMap((arm) => {
    const [sin, cos] = [Math.sin, Math.cos].map((wave) => wave(2 * Math.PI * (arm / 4 + turn)));
    return [
      [-0.45, -1.25],
      [0.45, -1.25],
      [0.45, -0.45],
    ].flatMap(([x, y]) => [x * cos - y * sin, x * sin + y * cos]);
  });

/** Flat lists x, y, x, y, … with y downwards. */
export const SHAPES = [
  polygon(24, [1]),
  polygon(3, [1.4]),
  polygon(4, [1.27], 1 / 8),
  polygon(4, [1.3]),
  polygon(3, [1.4], 1 / 2),
  cross(0),
  polygon(10, [1.45, 0.7]),
  cross(1 / 8),
  polygon(5, [1.17]),
  polygon(3, [1.4], 1 / 4),
];

/**
 * A class's marker, to stand in a line of text.
 * @param {import("../theme.js").ClassStyle} style
 */
export function markerIcon([marker, colour]) {
  const namespace = "http://www.w3.org/2000/svg";
  const [icon, shape] = ["svg", "polygon"].map((tag) => document.createElementNS(namespace, tag));
  icon.setAttribute("viewBox", "-1.5 -1.5 3 3");
  icon.setAttribute("class", "lc-marker");
  icon.setAttribute("aria-hidden", "true");
  shape.setAttribute("points", SHAPES[marker].map((part) => part.toFixed(3)).join(" "));
  shape.setAttribute("fill", `var(--lc-${colour})`);
  icon.append(shape);
  return icon;
}
