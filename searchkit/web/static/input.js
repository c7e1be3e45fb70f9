// What the pointer and the keyboard do on a board: make moves, or paint with a brush.

import { find } from "../../visual/static/snapshots.js";
import { isTyping } from "../../visual/static/dom.js";

const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** The label of the move that an arrow key makes, on a board with nothing to click. */
const DIRECTIONS = { ArrowUp: "up", ArrowDown: "down", ArrowLeft: "left", ArrowRight: "right" };

/** A brush of such a name places the one piece of its kind, so a drag carries that piece. */
const CARRIED = ["start", "goal"];

/** Whether a click is the second of a double click, which is no second move. */
export function isRepeat(event) {
  return event.detail > 1;
}

export class Input {
  /** `play` is the view that owns the board. */
  constructor(play) {
    this.play = play;
    this.session = play.session;
    this.cursor = null;
    this.hover = null;
    this.drag = null;
    const { element } = play.board;
    element.addEventListener("pointerdown", (event) => this.down(event));
    element.addEventListener("pointermove", (event) => this.over(event));
    element.addEventListener("pointerleave", () => this.point(null));
    element.addEventListener("click", (event) => {
      if (!play.brush && !isRepeat(event)) this.use(play.board.placeOf(event));
    });
    element.addEventListener("blur", () => this.aim(null));
    for (const end of ["pointerup", "pointercancel"])
      window.addEventListener(end, () => (this.drag = null));
    document.addEventListener("keydown", (event) => this.press(event));
  }

  /** Forget what pointed into the last picture. */
  settle() {
    this.hover = null;
    if (this.cursor && !this.holds(this.cursor)) this.cursor = null;
  }

  /** The move that a click on a cell makes, if any. */
  moveAt([row, column]) {
    return this.session.view.clicks.find(([r, c]) => r === row && c === column)?.[2];
  }

  holds([r, c]) {
    return Array.isArray(this.session.view.picture) && Boolean(this.session.view.picture[r]?.[c]);
  }

  use(place) {
    if (this.play.brush) this.paint(this.newDrag(place), [place]);
    else if (this.play.isOurTurn()) this.play.move(() => this.moveAt(place));
  }

  /** `waiting` holds the cells that are still to be sent; `base` is the value that it began on. */
  newDrag(place) {
    return {
      brush: this.play.brush,
      place,
      waiting: [],
      base: null,
      picture: this.session.view.picture,
    };
  }

  /** A whole drag is one step of the history, and none if it changes nothing. */
  paint(drag, places) {
    drag.waiting.push(...places.filter((place) => this.holds(place)));
    const edit = (value) => {
      const strokes = drag.waiting.splice(0).map((place) => [drag.brush, ...place]);
      if (strokes.length === 0) return null;
      drag.base ??= value;
      const isCarried = CARRIED.includes(drag.brush);
      const edits = isCarried ? [...drag.base.edits, strokes.at(-1)] : [...value.edits, ...strokes];
      return { ...value, edits, moves: [] };
    };
    this.session.change(edit, { amends: () => this.session.value !== drag.base, mustShow: true });
  }

  down(event) {
    if (!this.play.brush || event.button !== 0) return;
    this.drag = this.newDrag(this.play.board.placeOf(event));
    this.paint(this.drag, [this.drag.place]);
  }

  over(event) {
    const { drag } = this;
    const place = this.play.board.placeOf(event);
    if (drag && String(place) !== String(drag.place)) {
      const isOpen = ([r, c]) => drag.picture[r]?.[c]?.kind !== "wall";
      const places = between(drag.place, place);
      this.paint(drag, CARRIED.includes(drag.brush) ? places.filter(isOpen) : places);
      drag.place = place;
    }
    if (event.pointerType === "mouse") this.point(place);
  }

  point(place) {
    const usable =
      place && (this.play.brush ? this.holds(place) : this.moveAt(place) !== undefined);
    const hover = usable ? place : null;
    if (String(hover) === String(this.hover) || !this.session.view) return;
    this.hover = hover;
    this.play.drawBoard();
  }

  aim(place) {
    if (place === this.cursor || !this.session.view) return;
    this.cursor = place;
    this.play.drawBoard();
    if (place) this.play.announce(place);
  }

  press(event) {
    const { picture } = this.session.view ?? {};
    const isUndo = event.key === "z" && (event.ctrlKey || event.metaKey);
    if (isUndo && !event.target.matches("input, textarea")) this.session.undo();
    if (!this.play.element.offsetParent || isTyping(event)) return;
    const onBoard = event.target === this.play.board.element;
    if (event.key in ARROWS && this.isSteered()) this.steer(DIRECTIONS[event.key]);
    else if (!Array.isArray(picture)) return;
    else if (event.key in ARROWS) this.arrow(ARROWS[event.key]);
    else if (onBoard && this.cursor && ["Enter", " "].includes(event.key)) this.use(this.cursor);
    else return;
    event.preventDefault();
  }

  isSteered() {
    const { clicks, actions } = this.session.view;
    const isDirection = (label) => Object.values(DIRECTIONS).includes(label.toLowerCase());
    return !this.play.brush && clicks.length === 0 && actions.some(isDirection);
  }

  steer(direction) {
    this.play.move(() => {
      const move = this.session.view.actions.findIndex((each) => each.toLowerCase() === direction);
      return move < 0 ? undefined : move;
    });
  }

  /** Walk the agent, or slide a tile into the gap; or else move a cursor. */
  arrow([down, right]) {
    const neighbour = () => {
      const { picture } = this.session.view;
      const [agent, gap] = [find(picture, "agent"), find(picture, "gap")];
      return agent ? [agent[0] + down, agent[1] + right] : gap && [gap[0] - down, gap[1] - right];
    };
    const { picture, clicks } = this.session.view;
    const adjacent = clicks.every(([r, c]) => picture[r][c].kind !== "gap");
    if (!this.play.brush && neighbour() && adjacent) {
      this.play.move(() => this.moveAt(neighbour() ?? []));
      return;
    }
    const middle = [Math.floor(picture.length / 2), Math.floor(picture[0].length / 2)];
    const next = this.cursor ? [this.cursor[0] + down, this.cursor[1] + right] : middle;
    this.play.board.element.focus();
    if (this.holds(next)) this.aim(next);
  }
}

/** The cells after `from` on the straight line to `to`. */
function between(from, to) {
  const steps = Math.max(Math.abs(to[0] - from[0]), Math.abs(to[1] - from[1]));
  const part = (axis, i) => Math.round(from[axis] + ((to[axis] - from[axis]) * (i + 1)) / steps);
  return Array.from({ length: steps }, (_, i) => [part(0, i), part(1, i)]);
}
