// The entry point of the served page, which joins the panels to the stage.

import { contents } from "./api.js";
import { Chooser } from "./chooser.js";
import { button, fill, html, Switch, written } from "../../visual/static/dom.js";
import { Recording } from "../../visual/static/recording.js";
import { capitalised } from "./forms.js";
import { Opponent } from "./opponent.js";
import { Play } from "./play.js";
import { Replay } from "../../visual/static/replay.js";
import { Session } from "./session.js";
import { Setup } from "./setup.js";

const part = (id) => document.getElementById(id);

class App {
  constructor({ puzzles, strategies, limits }) {
    Object.assign(this, { puzzles, strategies, limits, recordings: [] });
    this.session = new Session();
    this.play = new Play(this.session);
    this.replay = new Replay();
    const names = { play: "Board", search: "Search", solution: "Solution" };
    this.views = new Switch("View", names, (view) => this.show(view));
    part("title").after(this.views.element);
    part("stage").append(this.play.element, this.replay.element);
    const link = ({ name, title }) => html("a", { href: `#${encodeURIComponent(name)}` }, title);
    fill(part("puzzles"), puzzles.map(link));

    const progress = html("span");
    fill(
      part("busy"),
      progress,
      button("Stop", () => this.session.cancel()),
    );
    this.session.on("position", ({ fresh }) => this.arrive(fresh));
    this.session.on("fault", showFault);
    this.session.on("idle", () => (part("busy").hidden = true));
    this.session.on("busy", (work) => {
      const counts = work.progress
        .filter(Boolean)
        .map((stats) => `${written(stats.expanded)} expanded`);
      progress.textContent = [work.title, ...counts].join(" · ");
      part("busy").hidden = false;
      part("fault").hidden = true;
    });
    window.addEventListener("hashchange", () => this.open());
    this.open();
  }

  /** Open the puzzle that the address names. */
  open() {
    const named = ({ name }) => `#${encodeURIComponent(name)}` === location.hash;
    const index = Math.max(0, this.puzzles.findIndex(named));
    this.puzzle = this.puzzles[index];
    [...part("puzzles").children].forEach((link, i) =>
      link.setAttribute("aria-current", i === index),
    );
    part("puzzles").scrollLeft = part("puzzles").children[index].offsetLeft - innerWidth / 3;
    document.title = `${this.puzzle.title} · searchkit`;
    part("title").textContent = this.puzzle.title;
    part("description").textContent = this.puzzle.summary;
    this.session.cancel();
    this.chooser = null;
    showWarnings([]);
    this.forget();
    this.setup = new Setup(this.session, this.puzzle, this.limits);
    fill(part("panels"), this.setup.element);
    this.setup.make("example", {});
  }

  arrive(fresh) {
    const { view, query } = this.session;
    if (query.source.puzzle !== this.puzzle.name) return;
    if (!this.chooser) {
      const search = (requests, shown) => this.search(requests, shown);
      this.chooser = new Chooser(this.session, this.puzzle, this.strategies, search);
      const unchanged = () => this.session.change((same) => same);
      this.play.opponent = this.puzzle.game ? new Opponent(view, unchanged) : null;
      if (this.play.opponent) part("panels").prepend(this.play.opponent.element);
      part("panels").append(this.chooser.element);
    }
    part("description").textContent = view.description || this.puzzle.summary;
    part("fault").hidden = true;
    showWarnings(view.warnings);
    this.forget();
    this.play.update(fresh);
  }

  /** Drop the recordings, which belong to a position that has gone. */
  forget() {
    this.recordings = [];
    this.show("play");
  }

  async search(requests, view) {
    const answers = await this.session.ask("search", requests, "Searching");
    if (!answers) return;
    this.recordings = answers.map((answer) => new Recording(answer));
    this.show(view);
    if (part("stage").getBoundingClientRect().top < 0) part("stage").scrollIntoView();
  }

  show(view) {
    this.views.press(view);
    for (const name of ["search", "solution"]) this.views.enable(name, this.recordings.length > 0);
    this.play.element.hidden = view !== "play" || !this.chooser;
    this.replay.element.hidden = view === "play";
    if (view === "play") this.replay.close();
    else this.replay.open(this.recordings, view);
  }
}

function showWarnings(warnings) {
  part("warnings").textContent = warnings.map(capitalised).join("\n");
  part("warnings").hidden = warnings.length === 0;
}

function showFault(message) {
  part("fault").textContent = capitalised(message);
  part("fault").hidden = false;
  part("fault").scrollIntoView({ block: "nearest" });
}

try {
  new App(await contents());
} catch (error) {
  showFault(error.message);
}
