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
import { Adviser } from "./adviser.js";
import { Input, isRepeat } from "./input.js";
import { gameStatus, isComputers } from "./opponent.js";
import { alike } from "./value.js";

const MOST_BUTTONS = 200;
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
    this.moves = html("div", { class: "moves", role: "group", "aria-label": "Moves" });
    this.history = html("ol", { class: "history", "aria-label": "Moves made" });
    this.undoer = button("Undo", () => session.undo());
    this.restarter = button("Restart", () => session.change((value) => ({ ...value, moves: [] })));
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
      this.history,
    ];
    this.element = html(
      "div",
      { class: "play" },
      html("div", { class: "scene" }, this.board.element, this.moves, this.spoken),
      html("div", { class: "facts" }, facts),
    );
  }

  /** Put down what belongs to the last puzzle. */
  reset() {
    this.brushes = this.input.cursor = null;
  }

  /** Show the session's value. It has `moved` if that is another position than the last. */
  update(moved) {
    const { value, view } = this.session;
    if (!alike(view.brushes, this.brushes)) this.offer(view.brushes);
    this.adviser.update(moved);
    this.status.textContent = view.players ? gameStatus(value, view) : progress(view);
    this.status.classList.toggle("over", view.over);
    this.undoer.disabled = !this.session.earlier();
    this.restarter.disabled = value.moves.length === 0;
    this.hinter.disabled = view.over || !this.isOurTurn();
    this.hinter.hidden = view.value !== null;
    const [moves, { cost, reward, h }] = [view.played.length, view];
    const made = { [view.assigns ? "choices" : "moves"]: moves };
    const sums = { ...made, cost: cost === moves ? null : cost, reward, h };
    const standing = view.value === null ? sums : { value: view.value };
    const scores = view.players && perPlayer("score", view.players, view.scores);
    fill(this.figures, figures(scores ?? standing));
    fill(
      this.history,
      view.played.map((phrase) => html("li", {}, phrase)),
    );
    this.history.scrollTop = this.history.scrollHeight;
    this.goal.hidden = view.goal === null;
    if (view.goal !== null) this.goalBoard.draw(view.snapshots.picture(view.goal));
    if (moved) this.input.settle();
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
    this.drawMoves();
  }

  drawBoard() {
    const { picture, snapshots, clicks, route, last } = this.session.view;
    const { hover, cursor } = this.input;
    const isBare = ([r, c]) =>
      ["floor", "shade"].includes(picture[r]?.[c].kind) && !picture[r][c].text;
    const bare = clicks.filter(isBare);
    const marked = {
      dot: !this.brush && bare.length <= MOST_DOTS ? bare : [],
      last: last && !picture[last[0]][last[1]].marked ? [last] : [],
      hint: clicks.filter(([, , move]) => move === this.adviser.hint),
      hover: hover ? [hover] : [],
      cursor: cursor ? [cursor] : [],
    };
    const marks = Object.entries(marked).flatMap(([kind, places]) =>
      places.map((place) => [place, kind]),
    );
    this.board.draw(picture, { marks, route, axes: snapshots.axes });
    this.board.element.classList.toggle("pointing", hover !== null);
  }

  /** A button for each move that no cell of the picture makes. */
  drawMoves() {
    const { view } = this.session;
    const clickable = new Set(view.picture.diagram ? [] : view.clicks.map(([, , move]) => move));
    const rest = [...view.phrases.keys()].filter((move) => !clickable.has(move));
    const one = (move) => {
      const choose = () => (this.session.view === view ? move : undefined);
      const click = (event) => isRepeat(event) || this.move(choose);
      return button(view.phrases[move], click, { class: move === this.adviser.hint && "hint" });
    };
    const focused = this.moves.contains(document.activeElement);
    const more = rest.length > MOST_BUTTONS && `and ${rest.length - MOST_BUTTONS} more`;
    fill(this.moves, rest.slice(0, MOST_BUTTONS).map(one), more);
    if (focused) (this.moves.querySelector("button") ?? this.undoer).focus();
  }

  announce([r, c]) {
    const { kind, text } = this.session.view.picture[r][c];
    this.spoken.textContent = `Row ${r}, column ${c}: ${kind} ${text}`;
  }

  isOurTurn() {
    return !isComputers(this.session.value, this.session.view.player);
  }

  move(choose) {
    this.session.move(() => (this.isOurTurn() ? choose() : undefined));
  }
}

function progress({ over, solvable, actions, history, value, assigns }) {
  if (value !== null && !over) return history.length ? "Your state" : "The start";
  if (over) return history.length && !assigns ? `Solved in ${counted(history.length, "move")}` : "Solved";
  if (!solvable) return "This cannot be solved";
  return actions.length ? (assigns ? "Your choice" : "Your move") : "A dead end";
}
