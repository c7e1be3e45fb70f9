// The panel that starts searches: one strategy or two, their settings and the time limit.

import { button, fill, html } from "../../visual/static/dom.js";
import { Form, labelled, select } from "./forms.js";

const SECONDS = { puzzle: 10, game: 2 };
const WATCHABLE_GAME = { depth: "3" };

export class Chooser {
  /** `start(requests, view)` runs the searches. */
  constructor(session, puzzle, strategies, start) {
    const choice = (label, none) => new Choice(label, none, session.view, strategies, puzzle.game);
    this.choices = [choice("Strategy", false), choice("Compare with", true)];
    const seconds = SECONDS[puzzle.game ? "game" : "puzzle"];
    this.limit = html("input", { inputmode: "decimal", value: seconds, autocomplete: "off" });
    const run = (view, all) => () => start(this.requests(all), view);
    this.element = html(
      "section",
      { class: "card" },
      html("h2", {}, "Search"),
      html(
        "div",
        { class: "fields" },
        this.choices.map((one) => one.elements),
        labelled("Time limit (s)", this.limit),
      ),
      html(
        "div",
        { class: "buttons" },
        !puzzle.game && button("Solve", run("solution", false), { class: "primary" }),
        button("Watch it search", run("search", false), { class: puzzle.game && "primary" }),
        !puzzle.game && button("All solutions", run("solution", true)),
      ),
    );
  }

  get seconds() {
    const text = this.limit.value.trim();
    return text ? Number(text) || text : undefined;
  }

  requests(all) {
    const chosen = this.choices.filter((choice) => choice.menu.value);
    return chosen.map(({ menu, form }) => ({
      strategy: menu.value,
      settings: form.values(),
      seconds: this.seconds,
      all,
    }));
  }
}

class Choice {
  constructor(label, optional, view, strategies, isGame) {
    const names = view.strategies.map((name) => [name, strategies[name].title]);
    const settings = html("div", { class: "settings" });
    const refresh = () => {
      const { fields = [], summary = "" } = strategies[this.menu.value] ?? {};
      this.form = new Form(fields, undefined, isGame ? WATCHABLE_GAME : {});
      this.menu.title = summary;
      fill(settings, this.form.elements);
    };
    this.menu = optional
      ? select([["", "nothing"], ...names], "", refresh)
      : select(names, view.usual, refresh);
    this.elements = [labelled(label, this.menu, { class: "field wide" }), settings];
    refresh();
  }
}
