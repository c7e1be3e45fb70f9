// What a person's input does on a board: make moves, or paint with a brush. The keys are in keys.js.

import { Keys } from "./keys.js";
import { between, holds, numberOf } from "./places.js";
import { alike, withMoves } from "./value.js";

/** The labels of the moves that arrow keys and swipes make, on a board with nothing to click. */
export const DIRECTIONS = ["left", "up", "down", "right"];

/** A brush of such a name places the one piece of its kind, so a drag carries that piece. */
const CARRIED = ["start", "goal"];
const [STILL_PIXELS, SWIPE_PIXELS] = [4, 24];

let lastClick = null;

/** Whether a click is the second of a mouse's double click on one spot, which is no second move. */
export function isRepeat(event) {
  const isStill = lastClick && Math.hypot(...shift(lastClick, event)) <= STILL_PIXELS;
  lastClick = event;
  return event.detail > 1 && isStill && event.pointerType !== "touch";
}

export class Input {
  /** `play` is the view that owns the board. */
  constructor(play) {
    this.play = play;
    this.session = play.session;
    this.cursor = this.hover = this.drag = null;
    /** The first of two places that are to be joined. */
    this.picked = null;
    /** The event with which a swipe may have begun. */
    this.touched = null;
    this.wasSteered = false;
    this.keys = new Keys(this);
    const { element } = play.board;
    element.addEventListener("pointerdown", (event) => this.down(event));
    element.addEventListener("pointermove", (event) => this.over(event));
    element.addEventListener("pointerleave", () => this.point(null));
    element.addEventListener("click", (event) => {
      if (play.brush || this.isSteered() || isRepeat(event)) return;
      this.keys.finishTyping();
      this.use(play.board.placeOf(event));
    });
    element.addEventListener("blur", () => this.session.view?.entries.length || this.aim(null));
    window.addEventListener("pointerup", (event) => this.up(event));
    window.addEventListener("pointercancel", () => (this.drag = this.touched = null));
  }

  /** Forget what pointed into the last picture. */
  settle() {
    this.hover = this.picked = null;
    if (this.cursor && !this.holds(this.cursor)) this.cursor = null;
  }

  /** The move that a click on a cell makes, if any. */
  moveAt([row, column]) {
    return this.session.view.clicks.find(([r, c]) => r === row && c === column)?.[2];
  }

  holds(place) {
    return holds(this.session.view.picture, place);
  }

  /** Whether any place can be picked, to be given an entry or to be joined to another. */
  picksPlaces() {
    const { entries, joins } = this.session.view;
    return entries.length > 0 || joins;
  }

  /** Whether the moves are directions. A board with no move left stays as it was. */
  isSteered() {
    const { clicks, actions, brushes } = this.session.view;
    const isPlayedByPlace = clicks.length > 0 || brushes.length > 0 || this.picksPlaces();
    const isDirection = (label) => DIRECTIONS.includes(label.toLowerCase());
    if (actions.length > 0) this.wasSteered = actions.some(isDirection) && !isPlayedByPlace;
    return this.wasSteered && !isPlayedByPlace;
  }

  howToPlay() {
    const { entries, joins, clicks } = this.session.view;
    if (this.isSteered()) return "swipe, or use the arrow keys";
    if (entries.length > 0)
      return "pick a place on the board, and then type or press what goes there";
    if (joins) return "pick two places on the board to join them";
    return clicks.length > 0 ? "click the board, or use the arrow keys" : "use the buttons";
  }

  /** Do what a click on `place` does. */
  use(place) {
    const { play, session } = this;
    const { picture, entries, joins, explains, clicks } = session.view;
    const isOnBoard = place && this.holds(place);
    if (isOnBoard && play.brush) this.paint(this.newDrag(place), [place]);
    else if (isOnBoard && entries.length > 0) this.aim(place);
    else if (isOnBoard && joins) this.pick(place);
    else if (isOnBoard && explains)
      play.move(() => this.moveAt(place) ?? [numberOf(picture, place)]);
    else if (isOnBoard && clicks.length > 0)
      play.move(() => this.moveAt(place), "no move can be made there");
    else play.move(() => undefined, this.howToPlay());
  }

  /** Put one of the puzzle's entries at the cursor. An empty one clears the place. */
  enter(entry) {
    const place = this.cursor && numberOf(this.session.view.picture, this.cursor);
    this.play.move(() => (place === null ? undefined : [place, entry]), this.howToPlay());
  }

  pick(place) {
    const { picked, session } = this;
    this.picked = picked ? null : place;
    this.play.drawBoard();
    session.say(picked ? "" : "now pick the one to join it to");
    if (picked && !alike(picked, place))
      this.play.move(() => [picked, place].map((each) => numberOf(session.view.picture, each)));
  }

  /** The place among the actions of the move that is labelled `direction`, if there is one. */
  moveTowards(direction) {
    const move = this.session.view.actions.findIndex((each) => each.toLowerCase() === direction);
    return move < 0 ? undefined : move;
  }

  steer(direction) {
    this.play.move(() => this.moveTowards(direction), `nothing can move ${direction}`);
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
      return withMoves({ ...value, edits }, []);
    };
    this.session.change(edit, { amends: () => this.session.value !== drag.base, mustShow: true });
  }

  down(event) {
    if (event.button !== 0) return;
    if (this.isSteered()) this.touched = event;
    if (!this.play.brush) return;
    this.drag = this.newDrag(this.play.board.placeOf(event));
    this.paint(this.drag, [this.drag.place]);
  }

  up(event) {
    const { touched } = this;
    this.drag = this.touched = null;
    if (!touched) return;
    const [right, down] = shift(touched, event);
    if (Math.hypot(right, down) < SWIPE_PIXELS) this.session.say(this.howToPlay());
    else if (Math.abs(right) > Math.abs(down)) this.steer(right > 0 ? "right" : "left");
    else this.steer(down > 0 ? "down" : "up");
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
    if (!this.session.view) return;
    const takesAny = this.play.brush || this.picksPlaces();
    const usable = place && (takesAny ? this.holds(place) : this.moveAt(place) !== undefined);
    const hover = usable ? place : null;
    if (String(hover) === String(this.hover)) return;
    this.hover = hover;
    this.play.drawBoard();
  }

  aim(place) {
    if (place === this.cursor || !this.session.view) return;
    this.cursor = place;
    this.play.drawBoard();
    if (place) this.play.announce(place);
  }
}

/** How far the pointer has gone to the right and down, from one event to another. */
function shift(from, to) {
  return [to.clientX - from.clientX, to.clientY - from.clientY];
}
