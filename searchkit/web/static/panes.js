// One strategy's side of the stage: its search, or its solutions.

import { Board, outline } from "./board.js";
import { button, counted, figures, fill, html, written } from "./dom.js";
import { ancestry, estimates } from "./film.js";
import { Tree } from "./tree.js";

const GALLERY_PAGE = 24;

class Pane {
  constructor(film) {
    this.film = film;
    this.board = new Board();
    this.figures = html("dl", { class: "figures" });
    this.caption = html("p", { class: "caption" });
  }

  /** The board and its figures, with `aside` next to them. */
  arrange(aside) {
    const { strategy, status, expanded, seconds, engine } = this.film.result;
    const work = `${written(expanded)} expanded · ${seconds.toFixed(seconds < 0.1 ? 3 : 2)} s · ${engine} engine`;
    this.element = html(
      "section",
      { class: "pane", "aria-label": strategy },
      html(
        "header",
        {},
        html("h2", {}, strategy),
        html("span", { class: `verdict ${status}` }, verdict(this.film)),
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
  constructor(film, jump, levels) {
    super(film);
    this.steps = film.events.length;
    this.tree = new Tree(film, jump, levels);
    this.isMap = film.album.place(film.nodes[0].picture) !== null;
    this.has = new Set(film.events.map(({ what }) => what));
    const key = { expand: "expanded", generate: "generated", "on-line": "present path" };
    if (this.has.has("prune")) key.prune = "pruned";
    if (this.has.has("cut")) key.cut = "cut-off";
    if (this.has.has("goal") && !film.game) key.goal = "goal";
    const legend = Object.entries(key).map(([kind, text]) => html("li", { class: kind }, text));
    const note = `The trace is cut after ${counted(this.steps, "step")}. The search went on.`;
    this.arrange(
      html(
        "div",
        { class: "aside" },
        this.tree.element,
        html("ul", { class: "legend" }, legend),
        film.cut && html("p", { class: "cut-note" }, note),
      ),
    );
  }

  show(step) {
    const { film } = this;
    const moment = film.moment(step);
    const { node, what, counts } = moment;
    this.board.element.dataset.event = film.game && what === "goal" ? "" : what;
    if (this.isMap) this.showMap(moment);
    else this.board.draw(film.album.picture(node.picture));
    this.tree.draw(moment);
    this.caption.textContent = narration(film, moment);
    const tally = { expanded: counts.expand, generated: counts.generate };
    if (this.has.has("prune")) tally.pruned = counts.prune;
    if (this.has.has("cut")) tally["cut-offs"] = counts.cut;
    if (film.all) tally.found = counts.goal;
    const depth = { [film.game ? "ply" : "depth"]: node.depth };
    const here = film.game || this.has.has("prune") ? depth : estimates(node);
    fill(this.figures, figures({ ...tally, ...here }));
  }

  showMap({ node, what, facts, last }) {
    const { film } = this;
    const opened = [...facts.keys()].filter((one) => "expand" in facts.get(one));
    const explored = distinct(film.places(opened));
    const frontier = distinct(film.places([...facts.keys()]));
    for (const place of explored.keys()) frontier.delete(place);
    const looking = what === "generate" && !last;
    const line =
      last && !film.cut && film.found === 1
        ? film.paths[0]
        : ancestry(looking ? node.parent : node);
    this.board.draw(film.album.picture(line.at(-1).picture), {
      explored: [...explored.values()],
      frontier: [...frontier.values()],
      route: film.places(line),
      notes: film.places(looking ? [node] : []).map((place) => outline(place, "looking")),
    });
  }
}

export class SolutionPane extends Pane {
  /** `replay()` is called when another solution has been chosen. */
  constructor(film, replay) {
    super(film);
    this.replay = replay;
    this.frames = film.paths[0] ?? [{ ...film.nodes[0], step: 0 }];
    this.gallery = html("div", { class: "gallery", role: "group", "aria-label": "Solutions" });
    this.more = button("Show more", () => this.extend());
    const note = `The first ${written(film.paths.length)} are shown.`;
    const aside = html(
      "div",
      { class: "aside" },
      this.gallery,
      this.more,
      film.paths.length < film.found && html("p", { class: "cut-note" }, note),
    );
    const listed = film.all && film.found > 0;
    this.arrange(listed && aside);
    if (listed) this.extend();
  }

  get steps() {
    return this.frames.length;
  }

  extend() {
    const { film, gallery } = this;
    const first = gallery.children.length;
    film.paths.slice(first, first + GALLERY_PAGE).forEach((frames, i) => {
      const board = new Board();
      const route = film.places(frames);
      board.draw(film.album.picture(frames.at(-1).picture), { route });
      const varied = film.paths.some((other) => other.at(-1).step !== frames.at(-1).step);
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
    this.more.hidden = gallery.children.length >= film.paths.length;
  }

  show(step) {
    const { film } = this;
    const frames = this.frames.slice(0, step + 1);
    const frame = frames.at(-1);
    this.board.draw(film.album.picture(frame.picture), { route: film.places(frames) });
    const move = frame.step ? `${written(frame.step)}. ${frame.label}` : "Start";
    const closest = !film.found && film.paths.length > 0;
    this.caption.textContent = closest ? `${move} (the closest path, not a solution)` : move;
    const { depth, value, line } = film.result;
    const game = { depth, value, "expected line": line?.join(" ") };
    fill(this.figures, figures(film.game ? game : estimates(frame)));
  }
}

function distinct(places) {
  return new Map(places.map((place) => [place[0] * 2 ** 20 + place[1], place]));
}

function verdict({ all, found, result }) {
  if (!all || !found) return result.headline;
  return counted(found, "solution") + (result.status === "stopped" ? ", and it stopped early" : "");
}

function narration(film, { what, node, value, step, last }) {
  if (last) return film.cut ? "The trace ends here; the search went on" : verdict(film);
  const name = node.parent ? node.label : "the start";
  const again = step ? "Start again, one bound further" : "Start";
  return {
    round: value === null ? again : `Search to depth ${value}`,
    expand: `Expand ${name}`,
    generate: `Try ${name}`,
    prune: `Prune ${name}`,
    retreat: `Back up to depth ${node.depth}`,
    goal: film.game ? "The game is over" : "A goal",
    value: `The value of ${name} is ${written(value)}`,
    cut: `Cut-off at ${name}: its other moves cannot matter`,
  }[what];
}
