// Marching squares for any number of labels: from a grid of labels to the closed outline of each region.
//
// The outline crosses each edge of the grid exactly where the caller says the label changes, so it has no steps.

const OUTSIDE = -1;

/**
 * @param {number} columns
 * @param {number} rows
 * @param {ArrayLike<number>} labels Row by row.
 * @param {(from: number, to: number) => number} crossing How far from one node to the next the label changes, 0 to 1.
 * @returns {Map<number, number[][]>} For each label, loops as column, row, column, row, …
 */
export function outlines(columns, rows, labels, crossing) {
  // A border of OUTSIDE closes every loop. Edge 2n runs right from node n, and edge 2n + 1 runs up from it.
  const stride = columns + 2;
  const padded = new Int16Array(stride * (rows + 2)).fill(OUTSIDE);
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++)
      padded[(row + 1) * stride + column + 1] = labels[row * columns + column];
  }

  /** @param {number} edge */
  function placeOn(edge) {
    const [node, up] = [edge >> 1, edge & 1];
    const [column, row] = [(node % stride) - 1, Math.floor(node / stride) - 1];
    const from = row * columns + column;
    let along = 0;
    if (padded[node] === OUTSIDE) along = 1;
    else if (padded[node + (up ? stride : 1)] !== OUTSIDE) along = crossing(from, from + (up ? columns : 1));
    return up ? [column, row + along] : [column + along, row];
  }

  /** @type {Map<number, Map<number, {next: number, junction: number[]}>>} For each label, where each edge leads. */
  const links = new Map();
  for (let row = 0; row <= rows; row++) {
    for (let node = row * stride, last = node + columns; node <= last; node++) {
      const label = padded[node];
      if (label === padded[node + 1] && label === padded[node + stride] && label === padded[node + stride + 1])
        continue;
      const corners = [label, padded[node + 1], padded[node + stride + 1], padded[node + stride]];
      const edges = [2 * node, 2 * node + 3, 2 * (node + stride), 2 * node + 1];
      const crossed = [0, 1, 2, 3].filter((side) => corners[side] !== corners[(side + 1) % 4]);
      const junction = crossed.length > 2 ? centre(crossed.map((side) => placeOn(edges[side]))) : [];
      crossed.forEach((side, i) => {
        const inside = corners[(side + 1) % 4];
        if (inside === OUTSIDE) return;
        if (!links.has(inside)) links.set(inside, new Map());
        links.get(inside)?.set(edges[crossed[(i + 1) % crossed.length]], { next: edges[side], junction });
      });
    }
  }

  return new Map([...links].map(([label, leads]) => [label, loops(leads, placeOn)]));
}

/** @type {(loops: number[][], place: number[]) => boolean} A ray from inside crosses the loops an odd number of times. */
export function encloses(loops, [x, y]) {
  let isInside = false;
  for (const loop of loops) {
    for (let i = 0; i < loop.length; i += 2) {
      const [x0, y0, x1, y1] = [0, 1, 2, 3].map((j) => loop[(i + j) % loop.length]);
      if (y0 > y !== y1 > y && x < x0 + ((x1 - x0) * (y - y0)) / (y1 - y0)) isInside = !isInside;
    }
  }
  return isInside;
}

/** @param {number[][]} places */
function centre(places) {
  return [0, 1].map((axis) => places.reduce((sum, place) => sum + place[axis], 0) / places.length);
}

/**
 * @param {Map<number, {next: number, junction: number[]}>} leads Emptied on the way.
 * @param {(edge: number) => number[]} placeOn
 */
function loops(leads, placeOn) {
  const found = [];
  for (let edge of leads.keys()) {
    const loop = [];
    for (let lead = leads.get(edge); lead; lead = leads.get((edge = lead.next))) {
      leads.delete(edge);
      loop.push(...placeOn(edge), ...lead.junction);
    }
    found.push(withoutStraights(loop));
  }
  return found;
}

/**
 * Drop the corners that lie on the line between their neighbours: a straight boundary needs two, not hundreds.
 * @param {number[]} loop
 */
function withoutStraights(loop) {
  const kept = loop.slice(0, 2);
  for (let i = 2; i < loop.length; i += 2) {
    const [x, y] = [loop[i] - kept[kept.length - 2], loop[i + 1] - kept[kept.length - 1]];
    const [onX, onY] = [loop[(i + 2) % loop.length] - loop[i], loop[(i + 3) % loop.length] - loop[i + 1]];
    if (Math.abs(x * onY - y * onX) > 1e-6 || x * onX + y * onY < 0) kept.push(loop[i], loop[i + 1]);
  }
  return kept;
}
