// All that a game search did below a node, too small for labels: a dot for each position that it
// looked at, and a wedge for what a cut-off spared it.

import { svg } from "./dom.js";

const WIDEST_DOT = 7;

/**
 * The descendants of `top`, which stands at `x` in a column of this `width`. Each move has an
 * equal share of its parent's width, so two searches of one position can be compared by eye.
 * `y(depth)` is the height of a level, `deepest` the last, and `line` is drawn heavily.
 */
export function miniature(top, { x, width, y, deepest, line }) {
  const paths = new Map();
  const add = (kind, path) => paths.set(kind, (paths.get(kind) ?? "") + path);
  const pending = [[top, x, width]];
  for (const [node, middle, span] of pending) {
    const share = span / node.children.reduce((sum, child) => sum + (child.skipped ?? 1), 0);
    const [from, level] = [`M${middle} ${y(node.depth)}`, y(node.depth + 1)];
    let left = middle - span / 2;
    for (const child of node.children) {
      const right = left + share * (child.skipped ?? 1);
      const centre = (left + right) / 2;
      if (child.skipped) {
        add("spared", `${from}L${left} ${level}V${y(deepest) + WIDEST_DOT / 2}H${right}V${level}z`);
      } else {
        const radius = Math.max(0.7, Math.min(0.42 * share, WIDEST_DOT / 2));
        add(line.includes(child) ? "edge on-line" : "edge", `${from}L${centre} ${level}`);
        add("seen", `M${centre - radius} ${level}a${radius} ${radius} 0 1 0 0-.01`);
        pending.push([child, centre, share]);
      }
      left = right;
    }
  }
  const layers = ["spared", "edge", "edge on-line", "seen"].filter((kind) => paths.has(kind));
  const drawn = layers.map((kind) => svg("path", { class: kind, d: paths.get(kind) }));
  return svg("g", { class: "miniature" }, drawn);
}
