// Where the nodes of a diagram go.

export const HALF_HEIGHT = 16;
const [LETTER, BORDER] = [9, 12];
const SHAPE = 1.4; // The width of the room for a drawing, over its height.
const FEW = 12;
const SWEEPS = 200;
const LONGEST_NAME = 18;
const GAP = 14; // The least between two nodes, or between a node and a link that passes it.

/** The graph lies or stands, whichever lets it be drawn larger. */
export function layOut({ names, steps }) {
  const across = levelled(relaxed(hops(names.length, steps)));
  const down = across.map(([x, y]) => [y, x]);
  const [flat, tall] = [across, down].map((turned) => spread(names, steps, turned));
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
function spread(names, steps, points) {
  const shorts = names.map(shortened);
  const halves = shorts.map((name) => Math.max(HALF_HEIGHT, ([...name].length * LETTER) / 2 + 8));
  const isDense = steps.length > 3 * names.length;
  const high = isDense ? 140 : names.length > FEW ? 66 : 100;
  const usual = halves.toSorted((a, b) => a - b)[Math.floor(halves.length / 2)];
  const wide = Math.max(high, 2 * usual + 44);
  const vertices = points.map(([x, y], i) => {
    return { name: names[i], short: shorts[i], x: x * wide, y: y * high, half: halves[i] };
  });
  separate(vertices, steps);
  const left = Math.min(...vertices.map(({ x, half }) => x - half)) - BORDER;
  const right = Math.max(...vertices.map(({ x, half }) => x + half)) + BORDER;
  const top = Math.min(...vertices.map(({ y }) => y)) - HALF_HEIGHT - BORDER;
  const bottom = Math.max(...vertices.map(({ y }) => y)) + HALF_HEIGHT + BORDER;
  return { vertices, box: [left, top, right - left, bottom - top] };
}

/** A long name loses its middle, as names that are alike often differ at their ends. */
function shortened(name) {
  const letters = [...name];
  if (letters.length <= LONGEST_NAME) return name;
  return `${letters.slice(0, LONGEST_NAME - 6).join("")}…${letters.slice(-5).join("")}`;
}

/** Push nodes off the links that pass them, as far as that goes, and then off one another. */
function separate(vertices, steps) {
  const isSparse = steps.length <= 6 * vertices.length;
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    const links = isSparse && sweep < SWEEPS / 5 ? steps : [];
    for (const [from, to] of links)
      for (const one of vertices) leaveLink(one, vertices[from], vertices[to]);
    const pushes = vertices.flatMap((one, i) =>
      vertices.slice(0, i).filter((b) => pushApart(one, b)),
    );
    if (pushes.length === 0 && links.length === 0) return;
  }
}

function leaveLink(one, from, to) {
  const [across, down] = [to.x - from.x, to.y - from.y];
  const length = Math.hypot(across, down);
  const along = ((one.x - from.x) * across + (one.y - from.y) * down) / length ** 2;
  if (one === from || one === to || !(along > 0 && along < 1)) return;
  const [x, y] = [-down / length, across / length];
  const aside = (one.x - from.x) * x + (one.y - from.y) * y;
  const needed = HALF_HEIGHT + (one.half - HALF_HEIGHT) * Math.abs(x) + GAP / 2;
  const push = (Math.max(0, needed - Math.abs(aside)) * (aside < 0 ? -1 : 1)) / 4;
  [one.x, one.y] = [one.x + push * x, one.y + push * y];
}

/** Move two nodes apart by the shorter way, if they are too close; and say whether they were. */
function pushApart(one, other) {
  const lacking = {
    x: one.half + other.half + GAP - Math.abs(one.x - other.x),
    y: 2 * HALF_HEIGHT + GAP - Math.abs(one.y - other.y),
  };
  if (Math.min(lacking.x, lacking.y) <= 0) return false;
  const axis = lacking.x < lacking.y ? "x" : "y";
  const push = (lacking[axis] / 2 + 1) * (one[axis] < other[axis] ? -1 : 1);
  [one[axis], other[axis]] = [one[axis] + push, other[axis] - push];
  return true;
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
