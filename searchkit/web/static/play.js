// The view in which a person plays: the board, whose turn it is, undo, restart and hints.

import { Board, dot, outline } from "../../visual/static/board.js";
import { button, counted, figures, fill, html, Switch } from "../../visual/static/dom.js";
import { capitalised } from "./forms.js";
import { Input } from "./input.js";
import { THINKING_SECONDS } from "./opponent.js";

const MOST_BUTTONS = 200;
const MOST_DOTS = 24;
const HINT_SECONDS = 5;

export class Play {
  constructor(session) {
    Object.assign(this, { session, opponent: null, brush: "", hint: null, axes: null });
    this.board = new Board();
    this.board.element.tabIndex = 0;
    this.board.element.setAttribute("role", "application");
    this.board.element.setAttribute("aria-label", "Board. Use the arrow keys and Enter.");
    this.input = new Input(this);
    this.status = html("h2", { class: "status", role: "status" });
    this.note = html("p", { class: "note", "aria-live": "polite" });
    this.spoken = html("p", { class: "spoken", "aria-live": "polite" });
    this.figures = html("dl", { class: "figures" });
    this.thought = html("dl", { class: "figures thought" });
    this.tools = html("div", { class: "tools" });
    this.moves = html("div", { class: "moves", role: "group", "aria-label": "Moves" });
    this.history = html("ol", { class: "history", "aria-label": "Moves made" });
    this.undoer = button("Undo", () => this.undo());
    this.restarter = button("Restart", () => session.change((query) => ({ ...query, moves: [] })));
    this.hinter = button("Hint", () => this.advise());
    const buttons = html("div", { class: "buttons" }, this.undoer, this.restarter, this.hinter);
    const facts = [this.status, buttons, this.tools, this.note, this.figures, this.thought];
    this.element = html(
      "div",
      { class: "play" },
      html("div", { class: "scene" }, this.board.element, this.moves, this.spoken),
      html("div", { class: "facts" }, facts, this.history),
    );
  }

  /** Show the session's position. It is `fresh` if it belongs to a new instance. */
  update(fresh) {
    const { view, query } = this.session;
    if (fresh) this.reset(view);
    this.turns[query.moves.length] = view.player;
    if (query.moves.length < this.thoughtAt) fill(this.thought);
    this.hint = this.input.hover = null;
    this.note.textContent = "";
    this.status.textContent = this.opponent?.status(view) ?? progress(view);
    this.status.classList.toggle("over", view.over);
    this.undoer.disabled = this.earlier() < 0 && query.strokes.length === 0;
    this.restarter.disabled = query.moves.length === 0;
    this.hinter.disabled = view.over || !this.isOurTurn();
    fill(this.figures, !this.opponent && figures({ moves: view.history.length, h: view.h }));
    fill(
      this.history,
      view.history.map((label) => html("li", {}, label)),
    );
    this.history.scrollTop = this.history.scrollHeight;
    this.drawBoard();
    this.drawMoves();
    if (!this.isOurTurn()) this.reply();
  }

  reset(view) {
    Object.assign(this, { turns: [], thoughtAt: Infinity, axes: axesOf(view) });
    this.input.cursor = null;
    const names = Object.fromEntries(view.brushes.map((name) => [name, capitalised(name)]));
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
    fill(this.tools, view.brushes.length > 0 && tools.element);
  }

  drawBoard() {
    const { picture, clicks } = this.session.view;
    const { hover, cursor } = this.input;
    const hinted = clicks.filter(([, , move]) => move === this.hint);
    const bare = clicks.filter(
      ([r, c]) => ["floor", "shade"].includes(picture[r][c].kind) && !picture[r][c].text,
    );
    const notes = [
      !this.brush && bare.length <= MOST_DOTS && bare.map(dot),
      hinted.map((place) => outline(place, "hint")),
      hover && outline(hover, "hover"),
      cursor && outline(cursor, "cursor"),
    ];
    this.board.draw(picture, { notes, axes: this.axes });
    this.board.element.classList.toggle("pointing", hover !== null);
  }

  /** A button for each move that no cell of the picture makes. */
  drawMoves() {
    const { actions, clicks } = this.session.view;
    const clickable = new Set(clicks.map(([, , move]) => move));
    const rest = [...actions.keys()].filter((move) => !clickable.has(move));
    const shown = this.session.view;
    const one = (move) => {
      const choose = () => (this.session.view === shown ? move : undefined);
      return button(actions[move], () => this.move(choose), {
        class: move === this.hint && "hint",
      });
    };
    const focused = this.moves.contains(document.activeElement);
    if (rest.length <= MOST_BUTTONS) fill(this.moves, rest.map(one));
    else
      fill(
        this.moves,
        rest.slice(0, MOST_BUTTONS).map(one),
        `and ${rest.length - MOST_BUTTONS} more`,
      );
    if (focused) (this.moves.querySelector("button") ?? this.undoer).focus();
  }

  announce([r, c]) {
    const { kind, text } = this.session.view.picture[r][c];
    this.spoken.textContent = `Row ${r}, column ${c}: ${kind} ${text}`;
  }

  isOurTurn() {
    return !this.opponent?.plays(this.session.view.player);
  }

  move(choose) {
    this.session.move(() => (this.isOurTurn() ? choose() : undefined));
  }

  /** How many moves stood when a person was last to move; -1 if never. */
  earlier() {
    const before = this.turns.slice(0, this.session.query.moves.length);
    return before.findLastIndex((player) => !this.opponent?.plays(player));
  }

  undo() {
    this.session.change((query) => {
      if (this.earlier() >= 0) return { ...query, moves: query.moves.slice(0, this.earlier()) };
      return query.strokes.length > 0 && { ...query, strokes: query.strokes.slice(0, -1) };
    });
  }

  /** The server's advice, unless the position has changed meanwhile. */
  async ask(request, title) {
    const asked = this.session.view;
    const [advice] = (await this.session.ask("advice", [request], title)) || [];
    return this.session.view === asked ? advice : undefined;
  }

  async reply() {
    const asked = this.session.view;
    const request = { level: this.opponent.level.value, seconds: THINKING_SECONDS };
    const advice = await this.ask(request, "The computer is thinking");
    if (this.session.view !== asked || this.isOurTurn()) return;
    if (!advice || advice.move === null) {
      fill(
        this.note,
        button("Let the computer move", () => this.update(false)),
      );
    } else if (
      await this.session.move(() => (this.session.view === asked ? advice.move : undefined))
    ) {
      this.showThought(advice);
    }
  }

  async advise() {
    const game = { level: this.opponent?.strongest, seconds: THINKING_SECONDS };
    const advice = await this.ask(
      this.opponent ? game : { seconds: HINT_SECONDS },
      "Looking for a hint",
    );
    if (!advice) return;
    this.hint = advice.move;
    const label = this.session.view.actions[advice.move];
    const doubt = advice.status === "solved" ? "" : " (a guess: the search did not finish)";
    this.note.textContent = label === undefined ? advice.headline : `Hint: ${label}${doubt}`;
    if (this.opponent) this.showThought(advice);
    this.drawBoard();
    this.drawMoves();
  }

  showThought({ depth, value, line, expanded }) {
    this.thoughtAt = this.session.query.moves.length;
    const side = `value for ${this.session.view.players[0]}`;
    fill(
      this.thought,
      figures({ depth, [side]: value, expanded, "expected line": line?.join(" ") }),
    );
  }
}

function progress({ over, solvable, actions, history }) {
  if (over) return history.length ? `Solved in ${counted(history.length, "move")}` : "Solved";
  if (!solvable) return "This cannot be solved";
  return actions.length ? "Your move" : "A dead end";
}

/** The names of the rows and columns, if each cell's move is called by them, as "h8" is. */
function axesOf({ clicks, actions, picture }) {
  const [rows, columns] = [[], []];
  const agree = clicks.every(([r, c, move]) => {
    const [, letters, digits] = /^([a-z]+)(\d+)$/i.exec(actions[move]) ?? [];
    return letters && (columns[c] ??= letters) === letters && (rows[r] ??= digits) === digits;
  });
  const named = (names, count) => new Set(names.filter(Boolean)).size === count;
  const complete = named(rows, picture.length) && named(columns, picture[0]?.length);
  return agree && complete ? { rows, columns } : null;
}
