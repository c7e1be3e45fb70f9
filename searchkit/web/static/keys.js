// What the keyboard does on a board, and Ctrl-Z anywhere.

import { isTyping } from "../../visual/static/dom.js";
import { find } from "../../visual/static/snapshots.js";
import { isBeingTyped } from "./forms.js";
import { firstPlace, holds, nextPlace, placesByName } from "./places.js";

const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const ERASERS = ["Backspace", "Delete"];
/** How long a typed "1" waits for the "2" of "12". */
const TYPING_MILLISECONDS = 800;

export class Keys {
  /** `input` makes the moves, and has the cursor. */
  constructor(input) {
    Object.assign(this, { input, play: input.play, session: input.session, typed: "" });
    document.addEventListener("keydown", (event) => this.undo(event) || this.press(event));
    // The browser's own Undo reaches into fields that were left, which would then be handed in.
    document.addEventListener("beforeinput", (event) => {
      const isAllowed = event.inputType === "historyUndo" ? isBeingTyped : hasFocus;
      if (event.inputType.startsWith("history") && !isAllowed(event.target)) event.preventDefault();
    });
  }

  /** Ctrl-Z is the browser's only within typing that is not yet handed in. An editor has its own. */
  undo(event) {
    const { key, ctrlKey, metaKey, shiftKey, altKey, target } = event;
    if (key?.toLowerCase() !== "z" || !(ctrlKey || metaKey) || shiftKey || altKey) return false;
    if (isBeingTyped(target) || event.defaultPrevented) return true;
    event.preventDefault();
    this.session.undo();
    return true;
  }

  press(event) {
    const { input, play } = this;
    const { key, target } = event;
    if (!play.element.offsetParent || isTyping(event)) return;
    const isConfirming = ["Enter", " "].includes(key) && target === play.board.element;
    if ([...key].length === 1 && key !== " ") this.type(key);
    else if (isConfirming && this.typed) this.finishTyping();
    else if (isConfirming) input.use(input.cursor);
    else if (ERASERS.includes(key) && this.session.view.entries.length > 0) this.erase();
    else if (!(key in ARROWS && this.arrow(key))) return;
    event.preventDefault();
  }

  /** Steer, walk the agent, slide a tile into the gap, or move a cursor; if there is any such. */
  arrow(key) {
    const { input, play } = this;
    const { picture, clicks } = this.session.view;
    const [down, right] = ARROWS[key];
    const neighbour = () => {
      const { picture } = this.session.view;
      const [agent, gap] = [find(picture, "agent"), find(picture, "gap")];
      return agent ? [agent[0] + down, agent[1] + right] : gap && [gap[0] - down, gap[1] - right];
    };
    this.finishTyping();
    if (input.isSteered()) input.steer(key.replace("Arrow", "").toLowerCase());
    else if (!Array.isArray(picture) && !input.picksPlaces()) return false;
    else if (
      !play.brush &&
      !input.picksPlaces() &&
      neighbour() &&
      !hasClickableGap(picture, clicks)
    )
      play.move(() => input.moveAt(neighbour() ?? []), "no move goes that way");
    else {
      const next = input.cursor
        ? nextPlace(picture, input.cursor, ARROWS[key])
        : firstPlace(picture);
      play.board.element.focus();
      if (holds(picture, next)) input.aim(next);
    }
    return true;
  }

  /** What can be typed: an entry for the place at the cursor, or else the name of a place. */
  words() {
    const { entries, picture } = this.session.view;
    return entries.length > 0 ? entries : [...placesByName(picture).keys()];
  }

  type(letter) {
    const typed = (this.typed += letter.toLowerCase());
    const isLonger = (word) => word.length > typed.length && word.toLowerCase().startsWith(typed);
    clearTimeout(this.timer);
    if (!this.words().some(isLonger)) return this.finishTyping();
    this.session.say(`${typed}…`);
    this.timer = setTimeout(() => this.finishTyping(), TYPING_MILLISECONDS);
  }

  finishTyping() {
    const { input, session, typed } = this;
    clearTimeout(this.timer);
    this.typed = "";
    if (!typed || !session.view) return;
    const { entries, picture } = session.view;
    const word = this.words().find((each) => each.toLowerCase() === typed);
    if (entries.length > 0) {
      if (word || typed === "0") input.enter(word ?? "");
      else session.say(`“${typed}” cannot be entered: use ${entries[0]} to ${entries.at(-1)}`);
    } else if (word && !input.isSteered()) input.use(placesByName(picture).get(word));
    else session.say(`“${typed}” makes no move: ${input.howToPlay()}`);
  }

  erase() {
    this.finishTyping();
    this.input.enter("");
  }
}

function hasFocus(element) {
  return element === document.activeElement;
}

/** In a game that fills gaps, the arrows move a cursor among them. */
function hasClickableGap(picture, clicks) {
  return clicks.some(([r, c]) => picture[r][c].kind === "gap");
}
