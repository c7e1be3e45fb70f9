// The places on a board that a person can pick: the cells of a grid, or the points of a drawing.
// A place is [row, column]. The points of a drawing count as one column.

const MOST_NAMED = 5000;

/** What is written on each place, row by row. A text, or a large map, has nothing. */
function namesOf(picture) {
  if (picture.points) return picture.points.map(([, , text]) => [text]);
  if (picture.diagram) return picture.diagram.names.map((name) => [name]);
  const isSmall = Array.isArray(picture) && picture.length * picture[0].length <= MOST_NAMED;
  return isSmall ? picture.map((row) => row.map(({ text }) => text)) : [];
}

/** The places that have a name to type, by that name. */
export function placesByName(picture) {
  const named = namesOf(picture).flatMap((row, r) => row.map((name, c) => [name, [r, c]]));
  return new Map(named.filter(([name]) => name));
}

export function holds(picture, [r, c]) {
  const points = picture.points ?? picture.diagram?.names;
  if (points) return c === 0 && r in points;
  return Array.isArray(picture) && Boolean(picture[r]?.[c]);
}

/** The number by which a `Playable` puzzle knows a place. */
export function numberOf(picture, [r, c]) {
  if (picture.points) return r;
  return picture.slice(0, r).reduce((count, row) => count + row.length, c);
}

/** The place where a cursor appears. */
export function firstPlace(picture) {
  if (picture.points) return [0, 0];
  return [Math.floor(picture.length / 2), Math.floor(picture[0].length / 2)];
}

/** The place next to another, in the direction [down, right]; on a sketch, the nearest that way. */
export function nextPlace(picture, [r, c], [down, right]) {
  if (!picture.points) return [r + down, c + right];
  const [x, y] = picture.points[r];
  const distances = picture.points.map(([u, v]) => {
    const ahead = (u - x) * right + (v - y) * down;
    const aside = Math.abs((u - x) * down + (v - y) * right);
    return ahead > 0 ? ahead + 2 * aside : Infinity;
  });
  const least = Math.min(...distances);
  return [least < Infinity ? distances.indexOf(least) : -1, 0];
}

/** A place, for a screen reader. */
export function placeInWords(picture, [r, c]) {
  if (picture.points) return picture.points[r][2] || `Point ${r}`;
  return `Row ${r}, column ${c}: ${picture[r][c].kind} ${picture[r][c].text}`;
}

/** The cells after `from` on the straight line to `to`. */
export function between(from, to) {
  const steps = Math.max(Math.abs(to[0] - from[0]), Math.abs(to[1] - from[1]));
  const part = (axis, i) => Math.round(from[axis] + ((to[axis] - from[axis]) * (i + 1)) / steps);
  return Array.from({ length: steps }, (_, i) => [part(0, i), part(1, i)]);
}
