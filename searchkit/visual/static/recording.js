// A recorded search, as recording.py writes it, and how things stood at each of its steps.

import { Snapshots } from "./snapshots.js";

export class Recording {
  constructor(data) {
    Object.assign(this, data);
    this.snapshots = new Snapshots(data.album);
    this.nodes = [];
    for (const [parent, picture, label, g, h, player] of data.nodes) {
      const node = { parent: this.nodes[parent], picture, label, g, h, player, children: [] };
      node.depth = node.parent ? node.parent.depth + 1 : 0;
      node.parent?.children.push(node);
      this.nodes.push(node);
    }
    this.events = data.events.map(([what, number, value], step) => {
      const node = this.nodes[number];
      node.born ??= step;
      if (node.parent) node.parent.born ??= step;
      return { what, node, value };
    });
    this.paths = data.paths.map(({ frames }) =>
      frames.map(([step, picture, label, g, h]) => ({ step, picture, label, g, h })),
    );
  }

  /** The event at `step`, the counts until then, and what is known of this round's nodes. */
  moment(step) {
    step = Math.min(step, this.events.length - 1);
    const counts = { expand: 0, generate: 0, prune: 0, cut: 0, goal: 0, round: 0 };
    const facts = new Map();
    for (let i = 0; i <= step; i++) {
      const { what, node, value } = this.events[i];
      counts[what] = (counts[what] ?? 0) + 1;
      if (what === "round") facts.clear();
      if (!facts.has(node)) facts.set(node, {});
      facts.get(node)[what] = value ?? true;
    }
    return { ...this.events[step], step, counts, facts, last: step === this.events.length - 1 };
  }

  /** The cells of a map that a list of nodes or frames stands on. */
  places(items) {
    return items.map(({ picture }) => this.snapshots.place(picture)).filter(Boolean);
  }
}

/** The nodes from the root down to `node`. */
export function ancestry(node) {
  const line = [];
  for (; node; node = node.parent) line.push(node);
  return line.reverse();
}

/** The cost so far, the heuristic and their sum, for a node or a frame. */
export function estimates({ g, h }) {
  if (h === null) return { g };
  return { g, h, f: typeof g === "number" && typeof h === "number" ? g + h : h };
}
