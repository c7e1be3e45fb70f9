// The panel that makes an instance: the example or a random one, and its options.

import { button, fill, html } from "../../visual/static/dom.js";
import { Files } from "./files.js";
import { Form } from "./forms.js";
import { chosenOptions, makerOf, updated, withOption, withSource } from "./value.js";

const SEED = { name: "seed", kind: "int", default: "any", expects: "a whole number" };

export class Setup {
  constructor(session, puzzle, limits) {
    Object.assign(this, { session, puzzle });
    const { random, load } = puzzle.makers;
    this.options = html("div", { class: "fields" });
    this.shapes = (random ?? []).filter(({ name }) => !this.isOption(name));
    this.random = new Form([SEED, ...this.shapes], (name, text) => this.reshape(name, text));
    this.files = new Files(session, puzzle, limits);
    const fields = html("div", { class: "fields" }, this.random.elements);
    const deal = button(puzzle.game ? "Random start" : "New puzzle", () =>
      this.reshape("seed", ""),
    );
    const begin = button(puzzle.game ? "New game" : "Example", () => this.begin());
    this.element = html(
      "section",
      { class: "card" },
      html("h2", {}, puzzle.game ? "Game" : "Puzzle"),
      this.options,
      random && html("fieldset", {}, html("legend", {}, "At random"), fields),
      html("div", { class: "buttons" }, random && deal, (random || load || puzzle.game) && begin),
      this.files.elements,
    );
  }

  /** Whether it is an option of the puzzle, rather than of a way to deal or to read one. */
  isOption(name) {
    return this.puzzle.makers.example.some((field) => field.name === name);
  }

  update() {
    const { value, view, refusals } = this.session;
    const maker = makerOf(value.source);
    const taken = (this.puzzle.makers[maker] ?? []).filter(({ name }) => this.isOption(name));
    const adjustable = this.puzzle.makers.example.filter(
      ({ name }) => name in (view?.options ?? {}),
    );
    const fields = adjustable.length > 0 ? adjustable : taken;
    if (JSON.stringify(fields) !== this.shown) {
      this.shown = JSON.stringify(fields);
      this.form = new Form(fields, (name, text) => this.adjust(name, text));
      fill(this.options, this.form.elements);
    }
    const isRefused = (name) => refusals.has(name);
    this.form.show({ ...value.options, ...view?.options }, isRefused);
    this.random.show(
      maker === "random" ? { ...value.options, seed: String(value.source.seed) } : {},
      isRefused,
    );
    this.files.update();
  }

  /** Go to the example. A new game is played under the rules of the last. */
  begin() {
    this.session.change((value) => {
      const isRematch = this.puzzle.game && makerOf(value.source) === "example";
      return withSource(value, {}, isRematch ? value.options : {});
    });
  }

  adjust(name, text) {
    this.session.change((value) => withOption(value, this.session.view, name, text), {
      field: name,
    });
  }

  /** Deal with another seed or shape. What was picked from a menu stays; what names a cell goes. */
  reshape(name, text) {
    const deal = (value) => {
      const isDealt = makerOf(value.source) === "random";
      const chosen = chosenOptions(value);
      const stays = (field) => (this.shapes.includes(field) ? isDealt : field.kind === "choice");
      const kept = this.puzzle.makers.random.filter((field) => stays(field) && chosen[field.name]);
      const options = Object.fromEntries(kept.map((field) => [field.name, chosen[field.name]]));
      if (name === "seed") return withSource(value, { seed: seedOf(text) }, options);
      return withSource(
        value,
        { seed: isDealt ? value.source.seed : seedOf("") },
        updated(options, name, text),
      );
    };
    this.session.change(deal, { field: name });
  }
}

function seedOf(text) {
  if (!text) return Math.floor(Math.random() * 1e6);
  if (/^\s*-?\d{1,15}\s*$/.test(text)) return Number(text);
  throw new Error(`the seed must be a whole number of up to 15 digits, not ${text}`);
}
