// The view in which a person plays: the board, whose turn it is, undo, restart and hints.

import { Board } from "../../visual/static/board.js";
import {
  button,
  capitalised,
  counted,
  figures,
  fill,
  html,
  perPlayer,
  Switch,
} from "../../visual/static/dom.js";
import { CHANCE } from "../../visual/static/recording.js";
import { Adviser } from "./adviser.js";
import { answerIn } from "./answer.js";
import { Buttons } from "./buttons.js";
import { Input } from "./input.js";
import { gameStatus, isComputers } from "./opponent.js";
import { placeInWords } from "./places.js";
import { alike, withMoves } from "./value.js";

const MOST_LISTED = 100;
const MOST_DOTS = 24;

export class Play {
  constructor(session) {
    Object.assign(this, { session, brush: "", brushes: null });
    this.board = new Board();
    this.board.element.tabIndex = 0;
    this.board.element.setAttribute("role", "application");
    this.board.element.setAttribute("aria-label", "Board. Use the arrow keys and Enter.");
    this.goalBoard = new Board();
    this.goal = html(
      "figure",
      { class: "goal-picture" },
      html("figcaption", {}, "Goal"),
      this.goalBoard.element,
    );
    this.input = new Input(this);
    this.adviser = new Adviser(session, () => this.draw());
    this.status = html("h2", { class: "status", role: "status" });
    this.spoken = html("p", { class: "spoken", "aria-live": "polite" });
    this.figures = html("dl", { class: "figures" });
    this.tools = html("div", { class: "tools" });
    this.moves = new Buttons(this);
    this.said = html("p", { class: "said", role: "status" });
    session.on("say", (words) => (this.said.textContent = capitalised(words)));
    this.text = html("div");
    this.history = html("ol", { class: "history", "aria-label": "Moves made" });
    this.undoer = button("Undo", () => session.undo());
    this.restarter = button("Restart", () => session.change((value) => withMoves(value, [])));
    this.hinter = button("Hint", () => this.adviser.advise());
    const buttons = html("div", { class: "buttons" }, this.undoer, this.restarter, this.hinter);
    const { note, thought } = this.adviser;
    const facts = [
      this.status,
      buttons,
      this.tools,
      note,
      this.figures,
      thought,
      this.goal,
      this.text,
      this.history,
    ];
    this.element = html(
      "div",
      { class: "play" },
      html(
        "div",
        { class: "scene" },
        this.board.element,
        this.moves.element,
        this.said,
        this.spoken,
      ),
      html("div", { class: "facts" }, facts),
    );
  }

  /** Put down what belongs to the last puzzle. */
  reset() {
    this.brushes = this.input.cursor = null;
    this.input.wasSteered = false;
  }

  /** Show the session's value. It has `moved` if that is another position than the last. */
  update(moved) {
    const { value, view } = this.session;
    if (!alike(view.brushes, this.brushes)) this.offer(view.brushes);
    this.adviser.update(moved);
    this.status.textContent = view.players ? gameStatus(value, view) : progress(view);
    this.status.classList.toggle("over", view.over);
    this.undoer.disabled = !this.session.earlier();
    this.restarter.disabled = value.moves.length + value.stranded.length === 0;
    this.hinter.disabled = view.over || !this.isOurTurn();
    this.hinter.hidden = view.value !== null;
    fill(this.figures, figures(standing(view)));
    const answer = { heading: [view.description, this.status.textContent], text: view.text };
    if (moved) fill(this.text, view.text && answerIn(this.session, answer));
    const listed = view.played.slice(-MOST_LISTED);
    this.history.start = view.played.length - listed.length + 1;
    fill(
      this.history,
      listed.map((phrase) => html("li", {}, phrase)),
    );
    this.history.scrollTop = this.history.scrollHeight;
    this.goal.hidden = view.goal === null;
    if (view.goal !== null) this.goalBoard.draw(view.snapshots.picture(view.goal));
    if (moved) this.input.settle();
    const isFresh =
      view.history.length === 0 && (this.input.picksPlaces() || this.input.isSteered());
    if (moved) this.session.say(isFresh ? this.input.howToPlay() : "");
    this.board.element.classList.toggle("steered", this.input.isSteered());
    this.draw();
  }

  offer(brushes) {
    this.brushes = brushes;
    const names = Object.fromEntries(brushes.map((name) => [name, capitalised(name)]));
    const tools = new Switch("Tool", { "": "Move", ...names }, (brush) => {
      take(brush);
      this.drawBoard();
    });
    const take = (brush) => {
      this.brush = brush;
      tools.press(brush);
      this.board.element.classList.toggle("painting", brush !== "");
    };
    take("");
    fill(this.tools, brushes.length > 0 && tools.element);
  }

  draw() {
    this.drawBoard();
    this.moves.draw(this.adviser.hint);
  }

  drawBoard() {
    const { picture, snapshots, clicks, route, last } = this.session.view;
    const { hover, cursor, picked } = this.input;
    const isBare = ([r, c]) =>
      ["floor", "shade"].includes(picture[r]?.[c].kind) && !picture[r][c].text;
    const bare = this.input.picksPlaces() ? [] : clicks.filter(isBare);
    const marked = {
      dot: !this.brush && bare.length <= MOST_DOTS ? bare : [],
      last: last && !picture[last[0]][last[1]].marked ? [last] : [],
      hint: clicks.filter(([, , move]) => move === this.adviser.hint),
      hover: hover ? [hover] : [],
      cursor: cursor ? [cursor] : [],
      picked: picked ? [picked] : [],
    };
    const marks = Object.entries(marked).flatMap(([kind, places]) =>
      places.map((place) => [place, kind]),
    );
    this.board.draw(picture, { marks, route, axes: snapshots.axes });
    this.board.element.classList.toggle("pointing", hover !== null);
  }

  announce(place) {
    this.spoken.textContent = placeInWords(this.session.view.picture, place);
  }

  isOurTurn() {
    return !isComputers(this.session.value, this.session.view.player);
  }

  /** Make the move that `choose()` picks when its turn comes. If there is none, say `whyNot`. */
  move(choose, whyNot) {
    const { session } = this;
    session.move(() => {
      const move = this.isOurTurn() && !session.view.over ? choose() : undefined;
      if (move !== undefined) return move;
      if (session.view.over) session.say("there is nothing more to play: press Undo or Restart");
      else session.say(this.isOurTurn() ? whyNot : "it is the computer's turn");
    });
  }
}

/** The figures of a position. The moves of chance are not counted. */
function standing({ value, score, scores, players, turns, assigns, cost, reward, h }) {
  const moves = turns.filter((player) => player !== CHANCE).length;
  if (value !== null) return { value };
  if (score === null && scores) return perPlayer("score", players, scores);
  const made = { [assigns ? "choices" : "moves"]: moves };
  return { score, ...made, cost: cost === moves ? null : cost, reward, h };
}

function progress({ over, solvable, actions, history, value, assigns }) {
  if (value !== null && !over) return history.length ? "Your state" : "The start";
  if (over)
    return history.length && !assigns ? `Solved in ${counted(history.length, "move")}` : "Solved";
  if (!solvable) return "This cannot be solved";
  return actions.length ? (assigns ? "Your choice" : "Your move") : "A dead end";
}
