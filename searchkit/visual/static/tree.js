// The search tree: all of it while it fits, and then the present path with its siblings.

import { fill, html, svg, written } from "./dom.js";
import { ancestry, estimates } from "./recording.js";

const [NODE_WIDTH, NODE_HEIGHT, COLUMN, LEVEL, GUTTER] = [46, 32, 52, 58, 34];
const LEAST_SCALE = 0.72;

export class Tree {
  /** `jump(step)` is called when a node is clicked. At most `levels` are shown at once. */
  constructor(recording, jump, levels) {
    this.levels = levels;
    this.recording = recording;
    this.jump = jump;
    const used = recording.nodes.reduce((most, node) => Math.max(most, node.depth + 1), 4);
    this.level = (LEVEL * (levels - 1)) / (Math.min(used, levels) - 1);
    this.canvas = svg("svg", { role: "img", "aria-label": "Search tree" });
    this.element = html("div", { class: "tree" }, this.canvas);
  }

  draw(moment) {
    this.moment = moment;
    const room = (this.element.clientWidth || 400) - GUTTER;
    const line = this.line();
    const whole = this.whole(line[0], Math.floor(room / LEAST_SCALE / COLUMN));
    const { spots, columns } = whole ?? this.near(line, Math.max(3, Math.floor(room / COLUMN)));
    const width = Math.max(room, columns * COLUMN);
    const depths = [...new Set([...spots.keys()].map((node) => node.depth))].sort((a, b) => a - b);
    const y = (depth) => (depth - depths[0]) * this.level + NODE_HEIGHT / 2 + 4;
    const point = (node) => [GUTTER + width / 2 + spots.get(node) * COLUMN, y(node.depth)];
    const nodes = [...spots.keys()];
    const rank = (depth) => {
      const movers = new Set(
        nodes.filter((node) => node.depth === depth).map((node) => node.player),
      );
      const clear = this.recording.game && movers.has(0) !== movers.has(1);
      return clear ? (movers.has(0) ? "max" : "min") : written(depth);
    };
    this.canvas.setAttribute("viewBox", `0 0 ${GUTTER + width} ${this.levels * LEVEL - 6}`);
    fill(
      this.canvas,
      depths.map((depth) => svg("text", { class: "depth", x: 18, y: y(depth) }, rank(depth))),
      nodes
        .filter((node) => spots.has(node.parent))
        .map((node) => edge(point(node.parent), point(node), line.includes(node))),
      nodes.map((node) => this.pill(node, point(node), line.includes(node), spots)),
    );
  }

  children(node) {
    return node.children.filter((child) => child.born <= this.moment.step);
  }

  /** The path to the present node. Once a game's search is over, the play that it expects. */
  line() {
    const { node, last } = this.moment;
    const line = ancestry(node);
    if (!last || !this.recording.game || this.recording.cut) return line;
    line.length = 1;
    for (const label of this.recording.result.line ?? []) {
      const next = line.at(-1).children.findLast((child) => child.label === label);
      if (!next) break;
      line.push(next);
    }
    return line;
  }

  /** Each leaf gets a column, and each parent stands above its children; or null if too big. */
  whole(root, most) {
    const spots = new Map();
    let columns = 0;
    const place = (node) => {
      if (columns >= most || node.depth >= this.levels) return false;
      const children = this.children(node);
      if (!children.every(place)) return false;
      const ends = [children[0], children.at(-1)].map((child) => spots.get(child));
      return spots.set(node, children.length ? (ends[0] + ends[1]) / 2 : columns++);
    };
    if (!place(root)) return null;
    for (const [node, spot] of spots) spots.set(node, spot - (columns - 1) / 2);
    return { spots, columns };
  }

  /** The last levels of `line`, each with as many siblings as fit, and then the children. */
  near(line, columns) {
    const rows = line.slice(-this.levels).map((node) => {
      const siblings = node.parent ? this.children(node.parent) : [node];
      const centred = siblings.indexOf(node) - Math.floor(columns / 2);
      const first = Math.max(0, Math.min(centred, siblings.length - columns));
      return siblings.slice(first, first + columns);
    });
    const below = this.children(line.at(-1)).slice(-columns);
    if (below.length) rows.push(below);
    const spots = new Map();
    for (const row of rows.slice(-this.levels)) {
      row.forEach((node, i) => spots.set(node, i - (row.length - 1) / 2));
    }
    return { spots, columns };
  }

  pill(node, [x, y], onLine, spots) {
    const facts = this.moment.facts.get(node) ?? {};
    const kinds = ["expand", "prune", "cut", "goal"].filter((kind) => kind in facts);
    if (onLine) kinds.push("on-line");
    if (node === this.moment.node) kinds.push("present");
    const name = node.parent ? node.label : node.born ? "root" : "start";
    const value = this.value(node, facts);
    const [upper, lower] = value ? [name, value] : broken(name);
    const hidden = this.children(node).filter((child) => !spots.has(child)).length;
    const box = { x: -NODE_WIDTH / 2, y: -NODE_HEIGHT / 2, width: NODE_WIDTH, height: NODE_HEIGHT };
    return svg(
      "g",
      {
        class: ["node", ...kinds].join(" "),
        transform: `translate(${x} ${y})`,
        pointerdown: () => this.jump(node.born),
      },
      svg("title", {}, value ? `${name}: ${value}` : name),
      svg("rect", { ...box, rx: 8 }),
      svg("text", { class: "label", y: lower ? -7 : 0 }, clipped(upper)),
      lower && svg("text", { class: value ? "value" : "label", y: 7 }, clipped(lower)),
      hidden > 0 && svg("text", { class: "more", x: onLine ? 16 : 0, y: 23 }, `+${hidden}`),
      "cut" in facts && svg("path", { class: "snip", d: "M17-10l8-11M22-10l8-11" }),
    );
  }

  value(node, facts) {
    if (!this.recording.game) return node.h === null ? "" : `f ${short(estimates(node).f)}`;
    if ("cut" in facts) return (node.player ? "≤" : "≥") + short(facts.cut);
    return "value" in facts ? short(facts.value) : "";
  }
}

function edge([x1, y1], [x2, y2], onLine) {
  const [top, bottom] = [y1 + NODE_HEIGHT / 2, y2 - NODE_HEIGHT / 2];
  const middle = (top + bottom) / 2;
  const d = `M${x1} ${top}C${x1} ${middle} ${x2} ${middle} ${x2} ${bottom}`;
  return svg("path", { class: onLine ? "edge on-line" : "edge", d });
}

function short(value) {
  if (typeof value !== "number" || Math.abs(value) < 100) return written(value);
  if (Math.abs(value) < 10000) return String(Math.round(value)).replace("-", "−");
  if (Math.abs(value) >= 1e15) return value.toExponential(0).replace("-", "−");
  return value.toLocaleString("en", { notation: "compact" }).replace("-", "−");
}

/** A long label in two lines, if it has a space to break at. */
function broken(text) {
  return text.length > 7 ? (/^(\S+) (.+)$/.exec(text)?.slice(1) ?? [text]) : [text];
}

function clipped(text) {
  const letters = [...text];
  return letters.length > 7 ? `${letters.slice(0, 6).join("")}…` : text;
}
