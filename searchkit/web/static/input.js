// What the pointer and the keyboard do on a board: make moves, or paint with a brush.

import { find } from "../../visual/static/snapshots.js";
import { isTyping } from "../../visual/static/dom.js";

const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

export class Input {
  /** `play` is the view that owns the board. */
  constructor(play) {
    this.play = play;
    this.session = play.session;
    this.cursor = null;
    this.hover = null;
    this.dragged = null;
    this.strokes = [];
    const { grid, element } = play.board;
    grid.addEventListener("pointerdown", (event) => this.down(event));
    grid.addEventListener("pointermove", (event) => this.over(event));
    grid.addEventListener("pointerleave", () => this.point(null));
    grid.addEventListener("click", (event) => play.brush || this.use(play.board.placeOf(event)));
    window.addEventListener("pointerup", () => (this.dragged = null));
    element.addEventListener("blur", () => this.aim(null));
    document.addEventListener("keydown", (event) => this.press(event));
  }

  /** The move that a click on a cell makes, if any. */
  moveAt([row, column]) {
    return this.session.view.clicks.find(([r, c]) => r === row && c === column)?.[2];
  }

  holds([r, c]) {
    return Array.isArray(this.session.view.picture) && Boolean(this.session.view.picture[r]?.[c]);
  }

  use(place) {
    if (this.play.brush) this.paint([place]);
    else if (this.play.isOurTurn()) this.play.move(() => this.moveAt(place));
  }

  /** Strokes that are made while the server is busy go together in the next request. */
  paint(places) {
    const inside = places.filter((place) => this.holds(place));
    this.strokes.push(...inside.map((place) => [this.play.brush, ...place]));
    this.session.change((query) => {
      const strokes = this.strokes.splice(0);
      return strokes.length > 0 && { ...query, strokes: [...query.strokes, ...strokes], moves: [] };
    });
  }

  down(event) {
    if (!this.play.brush || event.button !== 0) return;
    this.dragged = this.play.board.placeOf(event);
    this.paint([this.dragged]);
  }

  over(event) {
    const place = this.play.board.placeOf(event);
    if (this.dragged && String(place) !== String(this.dragged)) {
      this.paint(between(this.dragged, place));
      this.dragged = place;
    }
    if (event.pointerType === "mouse") this.point(place);
  }

  point(place) {
    const usable =
      place && (this.play.brush ? this.holds(place) : this.moveAt(place) !== undefined);
    const hover = usable ? place : null;
    if (String(hover) === String(this.hover)) return;
    this.hover = hover;
    this.play.drawBoard();
  }

  aim(place) {
    if (place === this.cursor) return;
    this.cursor = place;
    this.play.drawBoard();
    if (place) this.play.announce(place);
  }

  press(event) {
    const { picture } = this.session.view ?? {};
    if (!this.play.element.offsetParent || isTyping(event) || !Array.isArray(picture)) return;
    const onBoard = event.target === this.play.board.element;
    if (event.key in ARROWS) this.arrow(ARROWS[event.key]);
    else if (onBoard && this.cursor && ["Enter", " "].includes(event.key)) this.use(this.cursor);
    else return;
    event.preventDefault();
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
