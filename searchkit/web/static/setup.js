// The panel that makes an instance: the example or a random one, and its options.

import { button, fill, html } from "../../visual/static/dom.js";
import { Files } from "./files.js";
import { Form } from "./forms.js";
import { isOption, makerSettings, replaced, shownOptions } from "./keeping.js";
import { makerOf, only, updated, withMoves, withOption } from "./value.js";

const SEED = { name: "seed", kind: "int", default: "any", expects: "a whole number" };

export class Setup {
  /** `found()` gives the file of the answer that is being shown, if it has one. */
  constructor(session, puzzle, limits, found) {
    Object.assign(this, { session, puzzle });
    const { random, load } = puzzle.makers;
    this.options = html("div", { class: "fields" });
    const isBlank = ({ name, kind }) => name === "blank" && kind === "bool";
    const shapes = (random ?? []).filter((each) => !isOption(puzzle, each.name) && !isBlank(each));
    this.random = new Form([SEED, ...shapes], (name, text) => this.reshape(name, text));
    this.files = new Files(session, puzzle, limits, found);
    const fields = html("div", { class: "fields" }, this.random.elements);
    this.dealer = button("New puzzle", () => this.reshape("seed", ""));
    this.beginner = button(puzzle.game ? "New game" : "Example", () => this.begin());
    this.element = html(
      "section",
      { class: "card" },
      html("h2", {}, puzzle.game ? "Game" : "Puzzle"),
      this.options,
      random && html("fieldset", {}, html("legend", {}, "At random"), fields),
      html(
        "div",
        { class: "buttons" },
        random && this.dealer,
        random?.some(isBlank) && button("Blank", () => this.reshape("blank", "yes")),
        (random || load || puzzle.game) && this.beginner,
      ),
      this.files.elements,
    );
  }

  update() {
    const { puzzle } = this;
    const { value, view, refusals } = this.session;
    const maker = makerOf(value.source);
    const taken = (puzzle.makers[maker] ?? []).filter(({ name }) => isOption(puzzle, name));
    const adjustable = puzzle.makers.example.filter(({ name }) => name in (view?.options ?? {}));
    const fields = adjustable.length > 0 ? adjustable : taken;
    if (JSON.stringify(fields) !== this.shown) {
      this.shown = JSON.stringify(fields);
      this.form = new Form(fields, (name, text) => this.adjust(name, text));
      fill(this.options, this.form.elements);
    }
    const isRefused = (name) => refusals.has(name);
    this.form.show(shownOptions(puzzle, value, view), isRefused);
    const seed = value.source.seed?.toString();
    this.random.show({ ...makerSettings(puzzle, value).random, seed }, isRefused);
    // A game for one is against the deal, so each new game has a new one.
    const isDealt = view?.players?.length === 1 && "random" in puzzle.makers;
    if (puzzle.game) this.dealer.textContent = isDealt ? "New game" : "Random start";
    this.beginner.hidden = isDealt;
    this.files.update();
  }

  /** Go to the example. A new game is played under the rules of the last. */
  begin() {
    this.session.change((value) => {
      const isRematch = this.puzzle.game && makerOf(value.source) === "example";
      return isRematch ? withMoves(value, []) : replaced(this.session, this.puzzle, {});
    });
  }

  adjust(name, text) {
    this.session.change((value) => withOption(value, this.session.view, name, text), {
      field: name,
    });
  }

  /** Deal with another seed or shape. A blank board stays blank until it is given a seed. */
  reshape(name, text) {
    const { session, puzzle } = this;
    const deal = (value) => {
      const shapes = makerSettings(puzzle, value).random;
      const isReshaped = name !== "seed" && "seed" in value.source;
      const seed = isReshaped ? value.source.seed : seedOf(name === "seed" ? text : "");
      const kept = only(shapes, (shape) => isReshaped || shape !== "blank");
      return replaced(
        session,
        puzzle,
        { seed },
        name === "seed" ? kept : updated(kept, name, text),
      );
    };
    session.change(deal, { field: name });
  }
}

function seedOf(text) {
  if (!text) return Math.floor(Math.random() * 1e6);
  if (/^\s*-?\d{1,15}\s*$/.test(text)) return Number(text);
  throw new Error(`the seed must be a whole number of up to 15 digits, not ${text}`);
}
