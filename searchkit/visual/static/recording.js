// A recorded search, as recording.py writes it, and how things stood at each of its steps.

import { Snapshots } from "./snapshots.js";

/** The player of a node where chance is to move. */
export const CHANCE = -1;
const MOST_SKIPPED = 2;

export class Recording {
  constructor(data) {
    Object.assign(this, data);
    this.snapshots = new Snapshots(data.album);
    this.nodes = [];
    for (const [parent, picture, label, g, h, player, f, backward, dropped] of data.nodes) {
      const facts = { picture, label, g, h, f, player, backward, dropped };
      this.nodes.push(grow(this.nodes[parent], facts));
    }
    this.events = data.events.map(([what, number, value, details], step) => {
      const node = this.nodes[number];
      node.born ??= step;
      if (node.parent) node.parent.born ??= step;
      if (what === "cut") growSkipped(node, details.skipped, step);
      return { what, node, value, ...details };
    });
    this.isInRounds = this.events.filter(({ what }) => what === "round").length > 1;
    /** Whether it is a search by playouts, whose nodes have visits. */
    this.isSampled = "samples" in data || this.events.some(({ what }) => what === "playout");
    this.samples = (data.samples ?? []).map(([number, visits, value]) => {
      this.nodes[number].born = this.events.length;
      return [this.nodes[number], { expand: true, sample: { visits, value } }];
    });
    this.isPriced = this.nodes.some(({ g, depth }) => g !== depth);
    this.events.push({
      what: "end",
      node: this.nodes[data.line.at(-1)] ?? this.events.at(-1).node,
    });
    this.paths = data.paths.map(({ frames }) =>
      frames.map(([step, picture, label, g, h, f]) => ({ step, picture, label, g, h, f })),
    );
    /** The frames of the solution on which the search ends; a game's ends where it began. */
    this.answer = this.found && !this.game ? this.paths.at(-1) : null;
    const { rounds } = this.moment(this.events.length - 1);
    /** The round of a game search that gave the answer, if the trace holds all of it. */
    this.decisiveRound = rounds.findLast(
      ({ bound, root, facts }) => bound === this.result.depth && judgement(facts.get(root)),
    );
  }

  /** The event at `step`, the counts until then, and what is known of its round's nodes. */
  moment(step) {
    step = Math.min(step, this.events.length - 1);
    const counts = { expand: 0, generate: 0, prune: 0, cut: 0, goal: 0, playout: 0, skipped: 0 };
    const rounds = [];
    let facts = new Map();
    for (const event of this.events.slice(0, step + 1)) {
      const { what, node, value } = event;
      if (what === "end" && this.tree_note) {
        const [top] = ancestry(node);
        facts = rounds.find(({ root }) => root === top)?.facts ?? new Map(this.samples);
      }
      if (what in counts) counts[what]++;
      if (what === "round") {
        facts = new Map();
        rounds.push({ bound: value, root: node, facts, expanded: 0, generated: 0 });
      }
      if (what === "expand") rounds.at(-1).expanded++;
      if (what === "generate") rounds.at(-1).generated++;
      if (what === "cut") counts.skipped += event.skipped.length;
      if (!facts.has(node)) facts.set(node, {});
      facts.get(node)[what] = event;
      if (what === "playout") {
        const branch = ancestry(node);
        event.branch.forEach(([visits, mean], depth) => {
          facts.get(branch[depth]).sample = { visits, value: mean };
        });
      }
    }
    return { ...this.events[step], step, counts, facts, rounds };
  }

  /** The cells of a map that a list of nodes or frames stands on. */
  places(items) {
    return items.map(({ picture }) => this.snapshots.place(picture)).filter(Boolean);
  }
}

/** What the `facts` of a node say of its value in a game, if anything. */
export function judgement(facts) {
  return facts?.value ?? facts?.cut ?? facts?.sample;
}

/** The nodes from the root down to `node`. */
export function ancestry(node) {
  const line = [];
  for (; node; node = node.parent) line.push(node);
  return line.reverse();
}

function grow(parent, facts) {
  const node = { ...facts, parent, depth: parent ? parent.depth + 1 : 0, children: [] };
  parent?.children.push(node);
  return node;
}

/** Leaves for the moves that a cut-off spared. If they are many, one leaf stands for them all. */
function growSkipped(node, moves, born) {
  const labels = moves.length > MOST_SKIPPED ? [`skip ${moves.length} more`] : moves;
  for (const label of labels) grow(node, { label, born, skipped: moves.length / labels.length });
}
