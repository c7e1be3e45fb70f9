// The buttons under the board: the four directions, a puzzle's entries, and its other moves.

import { button, fill, html } from "../../visual/static/dom.js";
import { DIRECTIONS, isRepeat } from "./input.js";
import { alike } from "./value.js";

const MOST_BUTTONS = 200;

export class Buttons {
  /** `play` is the view that owns the board. */
  constructor(play) {
    Object.assign(this, { play, entries: null });
    const arrow = (name) => [name, button(name, () => play.input.steer(name))];
    this.arrows = new Map(DIRECTIONS.map(arrow));
    this.pad = html("div", { class: "pad" }, [...this.arrows.values()]);
    this.keypad = html("div", { class: "keypad" });
    this.others = html("div");
    const attributes = { class: "moves", role: "group", "aria-label": "Moves" };
    this.element = html("div", attributes, this.others);
  }

  /** The directions and the entries keep their buttons, and so their places, from move to move. */
  draw(hint) {
    const { input, session } = this.play;
    const { entries, paints } = session.view;
    const steered = input.isSteered() ? DIRECTIONS.map((name) => input.moveTowards(name)) : null;
    this.keep(this.pad, steered);
    DIRECTIONS.forEach((name, i) => {
      this.arrows.get(name).classList.toggle("idle", steered?.[i] === undefined);
      this.arrows.get(name).classList.toggle("hint", steered?.[i] === hint);
    });
    this.keep(this.keypad, entries.length > 0);
    if (!alike([entries, paints], this.entries)) this.drawKeypad(entries, paints);
    this.drawOthers(steered ?? [], hint);
  }

  keep(group, isWanted) {
    if (!isWanted) group.remove();
    else if (!group.parentNode) this.element.prepend(group);
  }

  drawKeypad(entries, paints) {
    const key = (entry, text = entry) => {
      const element = button(text, () => this.play.input.enter(entry));
      element.classList.toggle("swatch", entry in paints);
      element.style.background = paints[entry] ?? "";
      return element;
    };
    this.entries = [entries, paints];
    const keys = entries.slice(0, MOST_BUTTONS).map((entry) => key(entry));
    fill(this.keypad, keys, key("", "Clear"));
  }

  /** A button for each move that nothing else makes. */
  drawOthers(steered, hint) {
    const { play } = this;
    const { view } = play.session;
    const clicked = view.picture.diagram ? [] : view.clicks.map(([, , move]) => move);
    const taken = new Set([...clicked, ...steered]);
    const moves = play.input.picksPlaces() ? [] : [...view.phrases.keys()];
    const rest = moves.filter((move) => !taken.has(move));
    const one = (move) => {
      // The click may wait for an earlier move, after which this one has another place.
      const again = () => play.session.view.actions.indexOf(view.actions[move]);
      const choose = () => (play.session.view === view ? move : again() < 0 ? undefined : again());
      const click = (event) => isRepeat(event) || play.move(choose, "that move has gone");
      return button(view.phrases[move], click, { class: move === hint && "hint" });
    };
    const focused = this.others.contains(document.activeElement);
    const more = rest.length > MOST_BUTTONS && `and ${rest.length - MOST_BUTTONS} more`;
    fill(this.others, rest.slice(0, MOST_BUTTONS).map(one), more);
    if (focused) (this.others.querySelector("button") ?? play.undoer).focus();
  }
}
