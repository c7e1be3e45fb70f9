// Where the nodes of a diagram go.

export const HALF_HEIGHT = 16;
const [LETTER, BORDER] = [9, 12];
const SHAPE = 1.4; // The width of the room for a drawing, over its height.
const FEW = 12;
const SWEEPS = 200;

/** The graph lies or stands, whichever lets it be drawn larger. */
export function layOut({ names, steps }) {
  const across = levelled(relaxed(hops(names.length, steps)));
  const down = across.map(([x, y]) => [y, x]);
  const [flat, tall] = [across, down].map((turned) => spread(names, turned));
  return flat.box[2] <= Math.max(tall.box[2], tall.box[3] * SHAPE) ? flat : tall;
}

/** Stress majorization: each two points come to be about as far `apart` as they should. */
function relaxed(apart) {
  const points = apart.map((_, i) => [apart[0][i], Math.sin(7 * i)]);
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    points.forEach(([x, y], i) => {
      let [across, down, total] = [0, 0, 0];
      points.forEach(([u, v], j) => {
        if (i === j) return;
        const weight = apart[i][j] ** -2;
        const stretch = apart[i][j] / (Math.hypot(x - u, y - v) || 1);
        across += weight * (u + (x - u) * stretch);
        down += weight * (v + (y - v) * stretch);
        total += weight;
      });
      if (total) points[i] = [across / total, down / total];
    });
  }
  return points;
}

/** `points` far enough apart for their names, and the box around them. */
function spread(names, points) {
  const halves = names.map((name) => Math.max(HALF_HEIGHT, ([...name].length * LETTER) / 2 + 8));
  const high = names.length > FEW ? 66 : 100;
  const wide = Math.max(high, 2 * Math.max(...halves) + 26);
  const vertices = points.map(([x, y], i) => {
    return { name: names[i], x: x * wide, y: y * high, half: halves[i] };
  });
  const left = Math.min(...vertices.map(({ x, half }) => x - half)) - BORDER;
  const right = Math.max(...vertices.map(({ x, half }) => x + half)) + BORDER;
  const top = Math.min(...vertices.map(({ y }) => y)) - HALF_HEIGHT - BORDER;
  const bottom = Math.max(...vertices.map(({ y }) => y)) + HALF_HEIGHT + BORDER;
  return { vertices, box: [left, top, right - left, bottom - top] };
}

/** The fewest steps between each two nodes, either way. Those with no way count as far. */
function hops(count, steps) {
  const nodes = [...Array(count).keys()];
  const apart = nodes.map((i) => nodes.map((j) => (i === j ? 0 : Infinity)));
  for (const [from, to] of steps) apart[from][to] = apart[to][from] = 1;
  for (const via of nodes) {
    for (const row of apart)
      nodes.forEach((j) => (row[j] = Math.min(row[j], row[via] + apart[via][j])));
  }
  const far = Math.max(...apart.flat().filter(Number.isFinite)) + 1;
  return apart.map((row) => row.map((distance) => Math.min(distance, far)));
}

/** `points`, turned so that the one farthest from the first lies to its right. */
function levelled(points) {
  const offsets = points.map(([x, y]) => [x - points[0][0], y - points[0][1]]);
  const [x, y] = offsets.reduce((a, b) => (Math.hypot(...b) > Math.hypot(...a) ? b : a));
  const [cos, sin] = [Math.cos(Math.atan2(y, x)), Math.sin(Math.atan2(y, x))];
  return offsets.map(([u, v]) => [u * cos + v * sin, v * cos - u * sin]);
}
