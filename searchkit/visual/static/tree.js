// The search tree: all of it while it fits, and then the present path with its siblings.
// The last frame of a game search shows the root's moves, and below them the rest in miniature.

import { counted, fill, html, svg, written } from "./dom.js";
import { miniature } from "./miniature.js";
import { ancestry, CHANCE, judgement } from "./recording.js";
import { short, toldApart } from "./values.js";

const [NODE_WIDTH, NODE_HEIGHT, COLUMN, LEVEL, GUTTER] = [46, 32, 52, 58, 34];
const LEAST_SCALE = 0.72;
const GAME_LEVELS = 5;
const MOST_LETTERS = 7;

export class Tree {
  /** `jump(step)` is called when a node is clicked. At most `levels` are shown at once. */
  constructor(recording, jump, levels) {
    this.recording = recording;
    this.jump = jump;
    const used = recording.nodes.reduce((most, node) => Math.max(most, node.depth + 1), 4);
    this.levels = recording.game ? Math.max(levels, Math.min(used, GAME_LEVELS)) : levels;
    this.level = (LEVEL * (this.levels - 1)) / (Math.min(used, this.levels) - 1);
    this.canvas = svg("svg", { role: "img", "aria-label": "Search tree" });
    this.element = html("div", { class: "tree" }, this.canvas);
  }

  draw(moment) {
    this.moment = moment;
    const room = (this.element.clientWidth || 400) - GUTTER;
    const line = (this.line = ancestry(moment.node));
    const whole = this.whole(line[0], Math.floor(room / LEAST_SCALE / COLUMN));
    const { game, isSampled } = this.recording;
    this.isSummary = game && !isSampled && moment.what === "end" && !whole;
    const { spots, columns } =
      whole ?? (this.isSummary ? this.summary(line, room) : this.near(line, room));
    const width = Math.max(room, columns * COLUMN);
    const depths = [...new Set([...spots.keys()].map((node) => node.depth))].sort((a, b) => a - b);
    const level = this.isSummary ? LEVEL : this.level;
    const y = (depth) => depths.indexOf(depth) * level + NODE_HEIGHT / 2 + 4;
    const point = (node) => [GUTTER + width / 2 + spots.get(node) * COLUMN, y(node.depth)];
    const nodes = [...spots.keys()];
    const rank = (depth) => {
      const movers = new Set(
        nodes.filter((node) => node.depth === depth).map((node) => node.player),
      );
      if (this.recording.players) return moverOf(movers, this.recording.players) ?? written(depth);
      const clear = this.recording.game && movers.has(0) !== movers.has(1);
      return clear ? (movers.has(0) ? "max" : "min") : written(depth);
    };
    this.canvas.setAttribute("viewBox", `0 0 ${GUTTER + width} ${this.levels * LEVEL - 6}`);
    fill(
      this.canvas,
      depths.map((depth) => svg("text", { class: "depth", x: 20, y: y(depth) }, rank(depth))),
      this.isSummary && this.miniatures(nodes.slice(1), point, width),
      nodes
        .filter((node) => spots.has(node.parent))
        .map((node) => edge(point(node.parent), point(node), line.includes(node), node.skipped)),
      nodes.map((node) => this.pill(node, point(node), line.includes(node), spots)),
    );
  }

  /** The random moves of a playout are no part of the tree, and show only while it lasts. */
  children(node) {
    const { step, facts } = this.moment;
    const born = node.children.filter((child) => child.born <= step);
    if (!this.recording.isSampled) return born;
    return born.filter((child) => facts.get(child).sample || this.line.includes(child));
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

  /**
   * The last levels of `line`, each with as many siblings as fit, and then the children.
   * Of a playout it is the first levels, since the visits are there.
   */
  near(line, room) {
    const columns = Math.max(3, Math.floor(room / COLUMN));
    const { isSampled } = this.recording;
    const rows = (isSampled ? line.slice(0, this.levels) : line.slice(-this.levels))
      .map((node) => around(node, node.parent ? this.children(node.parent) : [node], columns));
    const below = this.children(line.at(-1)).slice(-columns);
    if (below.length) rows.push(below);
    const spots = new Map();
    const shown = isSampled ? rows.slice(0, this.levels) : rows.slice(-this.levels);
    if (this.recording.game) shown[0] = [line[0]]; // The root's value is what is sought.
    for (const row of shown) {
      row.forEach((node, i) => spots.set(node, i - (row.length - 1) / 2));
    }
    return { spots, columns };
  }

  /** The root and its moves, which share out the `room`. */
  summary([root, chosen], room) {
    const moves = around(chosen, root.children, Math.floor(room / LEAST_SCALE / COLUMN));
    const columns = Math.max(moves.length, room / COLUMN);
    const spot = (i) => ((i + 0.5) / moves.length - 0.5) * columns;
    return { spots: new Map([[root, 0], ...moves.map((move, i) => [move, spot(i)])]), columns };
  }

  /** What lies below each of `moves`, whose `point` is given. It fills the height that is left. */
  miniatures(moves, point, width) {
    const { line } = this;
    const seen = [...this.moment.facts.keys()];
    const deepest = seen.reduce((most, { depth }) => Math.max(most, depth), 2);
    return moves.map((move) => {
      const [x, middle] = point(move);
      const top = middle + NODE_HEIGHT / 2;
      const gap = (this.levels * LEVEL - 18 - top) / (deepest - 1);
      const y = (depth) => top + (depth - 1) * gap;
      return miniature(move, { x, width: width / moves.length - 6, y, deepest, line });
    });
  }

  pill(node, [x, y], onLine, spots) {
    const facts = this.moment.facts.get(node) ?? {};
    const kinds = ["expand", "prune", "cut", "goal"].filter((kind) => kind in facts);
    kinds.push(...["dropped", "skipped"].filter((kind) => node[kind]));
    if (node.player === CHANCE) kinds.push("chance");
    if (onLine) kinds.push("on-line");
    if (node === this.moment.node) kinds.push("present");
    const name = node.parent ? node.label : node.backward ? "goal" : "start";
    const value = this.value(node, facts);
    const all = facts.value?.values?.map(written).join(" / ");
    const { sample } = facts;
    const told = [all ?? value, sample && counted(sample.visits, "visit")].filter(Boolean);
    const [upper, lower] = value ? [essence(name), value] : broken(name);
    const hidden = this.children(node).filter(
      (child) => !child.skipped && !spots.has(child),
    ).length;
    const isFolded = hidden > 0 && !(this.isSummary && node.parent);
    const footnote = sample ? `×${written(sample.visits)}` : isFolded && `+${hidden}`;
    const box = { x: -NODE_WIDTH / 2, y: -NODE_HEIGHT / 2, width: NODE_WIDTH, height: NODE_HEIGHT };
    const squeezed = value.length > 5 && {
      textLength: NODE_WIDTH - 5,
      lengthAdjust: "spacingAndGlyphs",
    };
    return svg(
      "g",
      {
        class: ["node", ...kinds].join(" "),
        transform: `translate(${x} ${y})`,
        pointerdown: () => this.jump(node.born),
      },
      svg("title", {}, told.length ? `${name}: ${told.join(", ")}` : name),
      svg("rect", { ...box, rx: node.player === CHANCE ? NODE_HEIGHT / 2 : 8 }),
      svg("text", { class: "label", y: lower ? -7 : 0 }, clipped(upper)),
      lower &&
        svg(
          "text",
          { class: value ? "value" : "label", y: 7, ...squeezed },
          value || clipped(lower),
        ),
      footnote && svg("text", { class: "more", x: onLine && !sample ? 16 : 0, y: 23 }, footnote),
    );
  }

  /** What the search knows of a node: a game's value or a bound on it, or else its f or its g. */
  value(node, facts) {
    const known = judgement(facts);
    if (known) {
      const rivals = this.children(node.parent ?? node).map(
        (rival) => judgement(this.moment.facts.get(rival))?.value,
      );
      const sign = known.relation?.replace("=", "") ?? "";
      return sign + (facts.sample ? short(known.value) : toldApart(known.value, rivals));
    }
    if (this.recording.game || node.skipped) return "";
    if (node.f !== null) return `f ${short(node.f)}`;
    return this.recording.isPriced ? `g ${short(node.g)}` : "";
  }
}

/** At most `count` of `siblings`, with `node` near their middle. */
function around(node, siblings, count) {
  const centred = siblings.indexOf(node) - Math.floor(count / 2);
  const first = Math.max(0, Math.min(centred, siblings.length - count));
  return siblings.slice(first, first + count);
}

/** Who moves on a level of a general game's tree, if that is one and the same. */
function moverOf(movers, players) {
  const [mover, ...others] = [...movers].filter((each) => each !== null);
  if (mover === undefined || others.length > 0) return null;
  if (mover === CHANCE) return "chance";
  return players.length > 1 ? (["1st", "2nd", "3rd"][mover] ?? `${mover + 1}th`) : "max";
}

function edge([x1, y1], [x2, y2], onLine, skipped) {
  const [top, bottom] = [y1 + NODE_HEIGHT / 2, y2 - NODE_HEIGHT / 2];
  const middle = (top + bottom) / 2;
  const d = `M${x1} ${top}C${x1} ${middle} ${x2} ${middle} ${x2} ${bottom}`;
  return svg("path", { class: `edge ${onLine ? "on-line" : skipped ? "skipped" : ""}`, d });
}

/** A long label in two lines, if it has a space to break at. */
function broken(text) {
  return text.length > MOST_LETTERS ? (/^(\S+) (.+)$/.exec(text)?.slice(1) ?? [text]) : [text];
}

/** What stands over a value: a long label less its first word, unless that is a number. */
function essence(text) {
  return /^\d+ at /.test(text) ? text.replace(" at ", "@") : broken(text).at(-1);
}

function clipped(text) {
  const letters = [...text];
  return letters.length > MOST_LETTERS ? `${letters.slice(0, MOST_LETTERS - 1).join("")}…` : text;
}
