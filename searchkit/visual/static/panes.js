// One strategy's side of the stage: its search, its solutions, or the course of a local search.

import { Board } from "./board.js";
import { button, counted, figures, fill, html, perPlayer, written } from "./dom.js";
import { effort } from "./effort.js";
import { narration, verdict } from "./narration.js";
import { Plot } from "./plot.js";
import { ancestry, CHANCE } from "./recording.js";
import { Tree } from "./tree.js";

const GALLERY_PAGE = 24;
const GALLERY_MILLISECONDS = 100;
const SMALL_PICTURE = 64;
const MOST_ROUNDS = 8;

class Pane {
  constructor(recording) {
    this.recording = recording;
    this.board = new Board();
    this.figures = html("dl", { class: "figures" });
    this.caption = html("p", { class: "caption" });
  }

  /** The board and its figures, with `aside` next to them. */
  arrange(aside) {
    const { result, formula, game } = this.recording;
    const { title, status, expanded, seconds, engine } = result;
    const time = `${seconds.toFixed(seconds < 0.1 ? 3 : 2)} s`;
    const done = game ? effort(this.recording) : `${written(expanded)} expanded`;
    const work = [formula, done, time, `${engine} engine`];
    this.element = html(
      "section",
      { class: game ? "pane game" : "pane", "aria-label": title },
      html(
        "header",
        {},
        html("h2", {}, title),
        html("span", { class: `verdict ${status}` }, verdict(this.recording)),
        html("span", { class: "work" }, work.filter(Boolean).join(" · ")),
      ),
      html(
        "div",
        { class: "pane-body" },
        html("div", { class: "scene" }, this.board.element, this.caption, this.figures),
        aside,
      ),
    );
  }

  draw({ picture }, overlay) {
    const { snapshots } = this.recording;
    this.board.draw(snapshots.picture(picture), { axes: snapshots.axes, ...overlay });
  }
}

export class SearchPane extends Pane {
  constructor(recording, jump, levels) {
    super(recording);
    this.steps = recording.events.length;
    this.tree = new Tree(recording, jump, levels);
    this.rounds = html("p", { class: "rounds" });
    this.isMap = recording.snapshots.place(recording.nodes[0].picture) !== null;
    this.has = new Set(recording.events.map(({ what }) => what));
    const key = { expand: "expanded", generate: "generated", "on-line": "present path" };
    if (recording.nodes.some((node) => node.dropped)) key.dropped = "nothing new";
    if (recording.nodes.some((node) => node.player === CHANCE)) key.chance = "chance moves";
    if (this.has.has("prune")) key.prune = "pruned";
    if (this.has.has("cut")) Object.assign(key, { cut: "cut-off", skipped: "skipped" });
    if (this.has.has("goal")) key.goal = "goal";
    if (recording.isSampled) key.visits = "visits, under the mean score";
    const kept = counted(this.steps - 1, "step");
    const note = [
      recording.cut &&
        `The trace is cut after ${kept}. Its last frame is the end of the whole search.`,
      recording.tree_note && `The last tree is that of ${recording.tree_note}.`,
    ].filter(Boolean);
    this.arrange(
      html(
        "div",
        { class: "aside" },
        this.tree.element,
        legend(key),
        recording.isInRounds && this.rounds,
        note.length > 0 && html("p", { class: "cut-note" }, note.join(" ")),
      ),
    );
  }

  show(step) {
    const { recording } = this;
    const moment = recording.moment(step);
    const { node, what } = moment;
    const answer = what === "end" && recording.answer;
    const shown = answer ? answer.at(-1) : what === "end" ? recording.nodes[0] : node;
    this.board.element.dataset.event = answer ? "goal" : what;
    if (this.isMap) this.showMap(moment, answer || ancestry(shown));
    else this.draw(shown);
    this.tree.draw(moment);
    this.caption.textContent = this.caption.title = narration(recording, moment);
    const here = what === "end" && !answer ? {} : standing(recording, shown, moment.window);
    fill(this.figures, figures({ ...this.tally(moment), ...here }));
    this.showRounds(moment);
  }

  /** The counters so far. Of a cut trace's end, only those of the result are known. */
  tally({ what, counts, rounds }) {
    const { result, cut, all, found, isInRounds } = this.recording;
    const { expand, generate, prune, goal } = counts;
    const isKnown = what !== "end" || !cut;
    return {
      expanded: what === "end" ? result.expanded : expand,
      [what === "end" ? "last round" : "this round"]:
        isInRounds && isKnown ? rounds.at(-1).expanded : null,
      generated: what === "end" ? result.generated : generate,
      pruned: this.has.has("prune") && isKnown ? prune : null,
      "cut-offs": this.has.has("cut") && isKnown ? counts.cut : null,
      skipped: this.has.has("cut") && isKnown ? counts.skipped : null,
      playouts: this.has.has("playout") && isKnown ? counts.playout : null,
      found: all ? (what === "end" ? found : goal) : null,
    };
  }

  showRounds({ what, rounds }) {
    const name = this.recording.game ? "depth" : "bound";
    const whole = what === "end" && this.recording.cut ? rounds.slice(0, -1) : rounds;
    const texts = whole.map(({ bound, expanded }, i) => {
      const round = bound === null ? `round ${i + 1}` : `${name} ${written(bound)}`;
      return `${written(expanded)} at ${round}`;
    });
    const more = texts.length > MOST_ROUNDS ? "… " : "";
    this.rounds.textContent = `Expanded in each round: ${more}${texts.slice(-MOST_ROUNDS).join(", ")}`;
  }

  /** `line` leads to the state to show. One that is only being looked at gets a frame. */
  showMap({ node, what, facts }, line) {
    const { recording } = this;
    const among = (holds) => distinct(recording.places([...facts.keys()].filter(holds)));
    const explored = among((one) => "expand" in facts.get(one));
    const frontier = among((one) => !one.dropped && !("prune" in facts.get(one)));
    for (const place of explored.keys()) frontier.delete(place);
    const looking = what === "generate" || what === "prune";
    const route = looking ? line.slice(0, -1) : line;
    this.draw(route.at(-1), {
      explored: [...explored.values()],
      frontier: [...frontier.values()],
      route: recording.places(route),
      marks: recording.places(looking ? [node] : []).map((place) => [place, "looking"]),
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
      const draw = () => board.draw(recording.snapshots.picture(frames.at(-1).picture), { route });
      // Large pictures are drawn one by one, so that the page answers in between.
      const { first: rows } = recording.snapshots;
      if (rows.length * (rows[0]?.length ?? 0) <= SMALL_PICTURE) draw();
      else setTimeout(draw, i * GALLERY_MILLISECONDS);
      const varied = recording.paths.some((other) => other.at(-1).step !== frames.at(-1).step);
      const length =
        !recording.assigns && (varied || route.length > 0) && html("small", {}, counted(frames.at(-1).step, "step"));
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
    this.draw(frame, { route: recording.places(frames) });
    const move = frame.step ? `${written(frame.step)}. ${frame.label}` : "Start";
    const closest = !recording.found && recording.paths.length > 0;
    this.caption.textContent = closest ? `${move} (the closest path, not a solution)` : move;
    const { depth, value, values, line } = recording.result;
    const worth = recording.players ? perPlayer("value", recording.players, values) : { value };
    const game = { depth, ...worth, "expected line": line?.join(" ") || null };
    fill(this.figures, figures(recording.game ? game : standing(recording, frame)));
  }
}

/** Its last frame is the answer, which is all that the "solution" `view` has. */
export class LocalPane extends Pane {
  constructor(recording, jump, view) {
    super(recording);
    this.samples = recording.events.slice(0, -1);
    this.frames = view === "search" ? recording.events : recording.events.slice(-1);
    this.steps = this.frames.length;
    this.plot = new Plot(this.samples, jump);
    const key = legend({ "curve value": "present value", "curve best": "best so far" });
    this.arrange(html("div", { class: "aside" }, this.plot.element, key));
    this.element.classList.add("local");
  }

  show(step) {
    const { result } = this.recording;
    const { what, node, steps, value, best } = this.frames[Math.min(step, this.steps - 1)];
    const isEnd = what === "end";
    this.draw(node);
    this.plot.draw(isEnd ? this.samples.length - 1 : step);
    const moment = step ? `After ${counted(steps, "step")}` : "Start";
    this.caption.textContent = isEnd ? "The best state that was met" : moment;
    const facts = isEnd ? { steps: result.expanded, value: result.value } : { steps, value, best };
    fill(this.figures, figures(facts));
  }
}

/** `key` maps classes to what they mean. */
function legend(key) {
  const items = Object.entries(key).map(([kind, text]) => html("li", { class: kind }, text));
  return html("ul", { class: "legend" }, items);
}

function distinct(places) {
  return new Map(places.map((place) => [place[0] * 2 ** 20 + place[1], place]));
}

/** Where a node or a frame stands: by what the search knew there, and nothing else. */
function standing({ game, rewards, assigns }, { g, h, f, backward }, window) {
  if (assigns) return { choices: g, h, f };
  if (game) return { α: window?.[0], β: window?.[1] };
  if (rewards) return { "reward g": g, "bound h": h, f };
  return { [backward ? "g from the goal" : "g"]: g, h, f };
}
