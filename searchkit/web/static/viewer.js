// Runs the searches, and switches between the board and their two views.

import { button, counted, fill, html, Switch } from "../../visual/static/dom.js";
import { Recording } from "../../visual/static/recording.js";
import { Replay } from "../../visual/static/replay.js";
import { answerIn } from "./answer.js";
import { alike, queryOf } from "./value.js";

const VIEWS = { play: "Board", search: "Search", solution: "Solution" };

export class Viewer {
  /** `board` is the element to show in place of a search. `adopt(text)` puts a file on it. */
  constructor(session, board, adopt) {
    Object.assign(this, { session, board, adopt });
    /** The last searches: their `position`, whether they were for `all`, and their `recordings`. */
    this.found = null;
    /** The one of `VIEWS` that is on the stage. */
    this.shown = "play";
    this.views = new Switch("View", VIEWS, (view) => this.choose(view));
    this.replay = new Replay();
    this.origin = html("p", { class: "origin" });
    this.answers = html("div", { class: "answers" });
    this.element = this.replay.element;
    this.element.prepend(this.origin);
    this.replay.transport.element.before(this.answers);
    this.element.addEventListener("step", ({ detail: { step, isPlaying } }) => {
      const { scene } = session;
      if (this.shown === scene?.view && step !== scene.step)
        session.watch({ ...scene, step }, { isPassing: isPlaying });
    });
  }

  /** Those of the last searches, if they were of the position on the board. */
  get recordings() {
    const { value, view, refusals } = this.session;
    const holds = view && refusals.size === 0 && alike(this.found?.position, queryOf(value));
    return holds ? this.found.recordings : [];
  }

  /** The file that starts from the answer on the stage, if there is such a thing. */
  get file() {
    return this.shown === "play" ? null : this.recordings[0]?.file;
  }

  update(moved) {
    const { session } = this;
    if (session.scene && session.refusals.size > 0) session.watch(null);
    if (moved || !session.scene) this.show();
  }

  choose(view) {
    if (view === this.shown) return;
    const scene = view === "play" ? null : { view, all: this.found.all, step: 0 };
    this.session.watch(scene, { isNew: true });
    this.show(view);
  }

  /** Run the searches that `chooser` has set up, and play them. Says whether they came. */
  async search(chooser, scene) {
    if (!(await this.run(chooser, scene.all))) return false;
    this.session.watch(scene, { isNew: true });
    this.show(scene.view);
    return true;
  }

  /** Go to the step that the address names. The last searches serve, if they were the same. */
  async resume(chooser) {
    const { scene, view } = this.session;
    if (!view) return;
    const isKept =
      this.recordings.length && alike(this.found.searches, chooser.searches(scene.all));
    if (!isKept && !(await this.run(chooser, scene.all))) return;
    this.show(scene.view);
    this.replay.transport.seek(scene.step);
  }

  /** No search starts while a field shows a text that the puzzle does not have. */
  async run(chooser, all) {
    const { session } = this;
    let searches, position, scene;
    const requests = () => {
      [this.found, scene] = [null, session.scene];
      this.show();
      [searches, position] = [chooser.searches(all), queryOf(session.value)];
      return session.refusals.size === 0 && searches.map(({ request }) => request);
    };
    const answers = await session.ask("search", requests, "Searching");
    if (!answers) {
      if (scene && scene === session.scene) session.watch(null);
      return false;
    }
    const recordings = answers.map((answer, i) => {
      const { heuristic } = searches[i];
      if (heuristic && answer.formula) answer.result.title += `, ${heuristic}`;
      return new Recording(answer);
    });
    this.found = { position, searches, all, recordings };
    return true;
  }

  show(view = "play") {
    const { recordings, session } = this;
    this.shown = view;
    this.views.press(view);
    for (const name of ["search", "solution"]) this.views.enable(name, recordings.length > 0);
    this.board.hidden = view !== "play" || !session.view;
    this.element.hidden = view === "play";
    if (view === "play") return this.replay.close();
    this.origin.textContent = originInWords(session.view);
    const answered = view === "solution" ? recordings.filter(({ text }) => text) : [];
    fill(
      this.answers,
      answered.map((recording) => this.answer(recording)),
    );
    this.replay.open(recordings, view);
  }

  answer({ description, result, text, file }) {
    const heading = [description, this.origin.textContent, `${result.title}: ${result.headline}`];
    const more =
      file && button("Put it on the board", () => this.adopt(file), { class: "primary" });
    return answerIn(this.session, { heading, text, more });
  }
}

/** What a person must know of a search that does not set out from the puzzle's start. */
function originInWords({ history, players, picture, route }) {
  if (history.length === 0 || players) return "";
  const where = picture.diagram ? `at ${picture.diagram.names[route.at(-1)[0]]}, ` : "";
  const moves = counted(history.length, "move");
  return `This search starts ${where}after your ${moves}, and counts from there.`;
}
