// One strategy's side of the stage: its search, or its solutions.

import { Board, outline } from "./board.js";
import { button, counted, figures, fill, html, written } from "./dom.js";
import { ancestry, estimates } from "./recording.js";
import { Tree } from "./tree.js";

const GALLERY_PAGE = 24;

class Pane {
  constructor(recording) {
    this.recording = recording;
    this.board = new Board();
    this.figures = html("dl", { class: "figures" });
    this.caption = html("p", { class: "caption" });
  }

  /** The board and its figures, with `aside` next to them. */
  arrange(aside) {
    const { strategy, status, expanded, seconds, engine } = this.recording.result;
    const work = `${written(expanded)} expanded · ${seconds.toFixed(seconds < 0.1 ? 3 : 2)} s · ${engine} engine`;
    this.element = html(
      "section",
      { class: "pane", "aria-label": strategy },
      html(
        "header",
        {},
        html("h2", {}, strategy),
        html("span", { class: `verdict ${status}` }, verdict(this.recording)),
        html("span", { class: "work" }, work),
      ),
      html(
        "div",
        { class: "pane-body" },
        html("div", { class: "scene" }, this.board.element, this.caption, this.figures),
        aside,
      ),
    );
  }
}

export class SearchPane extends Pane {
  constructor(recording, jump, levels) {
    super(recording);
    this.steps = recording.events.length;
    this.tree = new Tree(recording, jump, levels);
    this.isMap = recording.snapshots.place(recording.nodes[0].picture) !== null;
    this.has = new Set(recording.events.map(({ what }) => what));
    const key = { expand: "expanded", generate: "generated", "on-line": "present path" };
    if (this.has.has("prune")) key.prune = "pruned";
    if (this.has.has("cut")) key.cut = "cut-off";
    if (this.has.has("goal") && !recording.game) key.goal = "goal";
    const legend = Object.entries(key).map(([kind, text]) => html("li", { class: kind }, text));
    const note = `The trace is cut after ${counted(this.steps, "step")}. The search went on.`;
    this.arrange(
      html(
        "div",
        { class: "aside" },
        this.tree.element,
        html("ul", { class: "legend" }, legend),
        recording.cut && html("p", { class: "cut-note" }, note),
      ),
    );
  }

  show(step) {
    const { recording } = this;
    const moment = recording.moment(step);
    const { node, what, counts } = moment;
    this.board.element.dataset.event = recording.game && what === "goal" ? "" : what;
    if (this.isMap) this.showMap(moment);
    else this.board.draw(recording.snapshots.picture(node.picture));
    this.tree.draw(moment);
    this.caption.textContent = narration(recording, moment);
    const tally = { expanded: counts.expand, generated: counts.generate };
    if (this.has.has("prune")) tally.pruned = counts.prune;
    if (this.has.has("cut")) tally["cut-offs"] = counts.cut;
    if (recording.all) tally.found = counts.goal;
    const depth = { [recording.game ? "ply" : "depth"]: node.depth };
    const here = recording.game || this.has.has("prune") ? depth : estimates(node);
    fill(this.figures, figures({ ...tally, ...here }));
  }

  showMap({ node, what, facts, last }) {
    const { recording } = this;
    const opened = [...facts.keys()].filter((one) => "expand" in facts.get(one));
    const explored = distinct(recording.places(opened));
    const frontier = distinct(recording.places([...facts.keys()]));
    for (const place of explored.keys()) frontier.delete(place);
    const looking = what === "generate" && !last;
    const line =
      last && !recording.cut && recording.found === 1
        ? recording.paths[0]
        : ancestry(looking ? node.parent : node);
    this.board.draw(recording.snapshots.picture(line.at(-1).picture), {
      explored: [...explored.values()],
      frontier: [...frontier.values()],
      route: recording.places(line),
      notes: recording.places(looking ? [node] : []).map((place) => outline(place, "looking")),
    });
  }
}

export class SolutionPane extends Pane {
  /** `replay()` is called when another solution has been chosen. */
  constructor(recording, replay) {
    super(recording);
    this.replay = replay;
    this.frames = recording.paths[0] ?? [{ ...recording.nodes[0], step: 0 }];
    this.gallery = html("div", { class: "gallery", role: "group", "aria-label": "Solutions" });
    this.more = button("Show more", () => this.extend());
    const note = `The first ${written(recording.paths.length)} are shown.`;
    const aside = html(
      "div",
      { class: "aside" },
      this.gallery,
      this.more,
      recording.paths.length < recording.found && html("p", { class: "cut-note" }, note),
    );
    const listed = recording.all && recording.found > 0;
    this.arrange(listed && aside);
    if (listed) this.extend();
  }

  get steps() {
    return this.frames.length;
  }

  extend() {
    const { recording, gallery } = this;
    const first = gallery.children.length;
    recording.paths.slice(first, first + GALLERY_PAGE).forEach((frames, i) => {
      const board = new Board();
      const route = recording.places(frames);
      board.draw(recording.snapshots.picture(frames.at(-1).picture), { route });
      const varied = recording.paths.some((other) => other.at(-1).step !== frames.at(-1).step);
      const length =
        (varied || route.length > 0) && html("small", {}, counted(frames.at(-1).step, "step"));
      const card = button(
        [board.element, html("span", {}, html("b", {}, first + i + 1), length)],
        () => {
          for (const other of gallery.children) other.setAttribute("aria-pressed", other === card);
          this.frames = frames;
          this.replay();
        },
      );
      card.setAttribute("aria-label", `Solution ${first + i + 1}`);
      card.setAttribute("aria-pressed", frames === this.frames);
      gallery.append(card);
    });
    this.more.hidden = gallery.children.length >= recording.paths.length;
  }

  show(step) {
    const { recording } = this;
    const frames = this.frames.slice(0, step + 1);
    const frame = frames.at(-1);
    this.board.draw(recording.snapshots.picture(frame.picture), { route: recording.places(frames) });
    const move = frame.step ? `${written(frame.step)}. ${frame.label}` : "Start";
    const closest = !recording.found && recording.paths.length > 0;
    this.caption.textContent = closest ? `${move} (the closest path, not a solution)` : move;
    const { depth, value, line } = recording.result;
    const game = { depth, value, "expected line": line?.join(" ") };
    fill(this.figures, figures(recording.game ? game : estimates(frame)));
  }
}

function distinct(places) {
  return new Map(places.map((place) => [place[0] * 2 ** 20 + place[1], place]));
}

function verdict({ all, found, result }) {
  if (!all || !found) return result.headline;
  return counted(found, "solution") + (result.status === "stopped" ? ", and it stopped early" : "");
}

function narration(recording, { what, node, value, step, last }) {
  if (last) return recording.cut ? "The trace ends here; the search went on" : verdict(recording);
  const name = node.parent ? node.label : "the start";
  const again = step ? "Start again, one bound further" : "Start";
  return {
    round: value === null ? again : `Search to depth ${value}`,
    expand: `Expand ${name}`,
    generate: `Try ${name}`,
    prune: `Prune ${name}`,
    retreat: `Back up to depth ${node.depth}`,
    goal: recording.game ? "The game is over" : "A goal",
    value: `The value of ${name} is ${written(value)}`,
    cut: `Cut-off at ${name}: its other moves cannot matter`,
  }[what];
}
