// The panel that starts searches: one side or two, each with its own settings, and the time limit.

import { button, fill, html } from "../../visual/static/dom.js";
import { Form, menu } from "./forms.js";
import { chosenOptions, only, queryOf, updated, withOption } from "./value.js";

/** The server sets a local search's time, by whether anything else would end it. */
const SECONDS = { ending: "10", deepening: "2", local: "" };
const WATCHABLE_GAME = { depth: "3" };
/** The settings that say how long a search goes on, which two sides share until one is set. */
const EFFORT = ["depth", "steps"];

export class Chooser {
  /** `start(view, all)` runs the searches. */
  constructor(session, puzzle, { strategies, limits }, start) {
    Object.assign(this, { session, limits });
    const deepensOn = puzzle.game && !session.view.usualSettings.depth;
    this.usual = SECONDS[deepensOn ? "deepening" : puzzle.local ? "local" : "ending"];
    const first = new Side(session, puzzle, strategies);
    this.sides = [first, new Side(session, puzzle, strategies, first)];
    const seconds = {
      name: "seconds",
      label: "Time limit (s)",
      kind: "float",
      default: this.usual,
    };
    this.limit = new Form([seconds], (name, text) =>
      session.change((value) => ({ ...value, limit: this.checked(text) }), { field: name }),
    );
    const run = (view, all) => () => start(view, all);
    this.element = html(
      "section",
      { class: "card" },
      html("h2", {}, "Search"),
      html(
        "div",
        { class: "fields" },
        this.sides.map((side) => side.elements),
        this.limit.elements,
      ),
      html(
        "div",
        { class: "buttons" },
        !puzzle.game && button("Solve", run("solution", false), { class: "primary" }),
        button("Watch it search", run("search", false), { class: puzzle.game && "primary" }),
        !puzzle.game && !puzzle.local && button("All solutions", run("solution", true)),
      ),
    );
  }

  update() {
    const { value, refusals } = this.session;
    for (const side of this.sides) side.update();
    this.limit.show(value.limit, (name) => refusals.has(name));
  }

  checked(seconds) {
    const most = this.limits.search_seconds;
    if (!seconds) return {};
    if (Number(seconds) > 0 && Number(seconds) <= most) return { seconds };
    throw new Error(`the time limit must be above 0 and at most ${most} seconds, not ${seconds}`);
  }

  /** For each side that is in use: its request, and what its title must add to the strategy. */
  searches(all) {
    const { limit } = this.session.value;
    const usual = Math.min(this.usual, this.limits.search_seconds);
    const seconds = Number(limit.seconds ?? usual) || null;
    const used = this.sides.filter((side) => side.isUsed);
    return used.map((side) => ({
      request: { ...side.request(), seconds, all },
      heuristic: side.heuristic(),
    }));
  }
}

/**
 * The value's `first` or `second`: a `strategy`, its `settings`, and a `heuristic` of its own.
 * `others` has the settings of the strategies that were chosen before.
 */
class Side {
  /** The second side is given the `first`. */
  constructor(session, puzzle, strategies, first = null) {
    Object.assign(this, { session, puzzle, strategies, first, key: first ? "second" : "first" });
    const { usual, usualTitle } = session.view;
    const names = session.view.strategies.map((name) => [name, strategies[name].title]);
    const choice = first
      ? menu("strategy", "Compare with", [["", "nothing"], ...names])
      : menu("strategy", "Strategy", usual ? names : [["", usualTitle], ...names]);
    this.menu = new Form([choice], (_, strategy) =>
      this.change((side) => {
        const all = { ...side.others, [side.strategy]: side.settings };
        const others = only(all, (name) => name !== strategy);
        return { ...side, strategy, settings: all[strategy], others };
      }),
    );
    this.guide = puzzle.makers.example.find(
      ({ name, kind }) => name === "heuristic" && kind === "choice",
    );
    const guides = [
      ["", "the puzzle's"],
      ...(this.guide?.choices ?? []).filter((name) => name !== "auto").map((name) => [name, name]),
    ];
    this.guides = new Form([menu("heuristic", "Its heuristic", guides)], (name, text) =>
      this.change((side) => updated(side, name, text)),
    );
    this.holder = html("div", { class: "settings" });
    this.elements = [this.menu.elements, this.holder];
  }

  get own() {
    return this.session.value[this.key];
  }

  get strategy() {
    const { strategies, usual } = this.session.view;
    if (strategies.includes(this.own.strategy)) return this.own.strategy;
    return this.first ? "" : (usual ?? "");
  }

  get isUsed() {
    return !this.first || this.strategy !== "";
  }

  get settings() {
    const { fields = [] } = this.strategies[this.strategy] ?? {};
    const isTaken = (name) => fields.some((field) => field.name === name);
    return only(this.own.settings ?? this.presets(), isTaken);
  }

  /** The library's default has its own settings. Another strategy is given an end that is near. */
  presets() {
    const { usual, usualSettings } = this.session.view;
    const effort = (settings) => only(settings, (name) => EFFORT.includes(name));
    const shares = (field) => EFFORT.includes(field.name);
    if (this.first && this.strategies[this.first.strategy]?.fields.some(shares))
      return effort(this.first.settings);
    if (this.strategy === usual) return usualSettings;
    return this.puzzle.game ? WATCHABLE_GAME : effort(usualSettings);
  }

  /** The first side's heuristic is the puzzle's, which has a field already. */
  get hasGuide() {
    return this.first && this.guide && this.strategy;
  }

  change(edit) {
    this.session.change((value) => ({ ...value, [this.key]: edit(value[this.key]) }));
  }

  update() {
    const { strategy } = this;
    if (strategy !== this.shown) {
      const { fields = [], summary = "" } = this.strategies[strategy] ?? {};
      this.shown = strategy;
      this.form = new Form(fields, (name, text) =>
        this.change((side) => ({
          ...side,
          strategy,
          settings: updated(this.settings, name, text),
        })),
      );
      this.menu.fields.get("strategy").control.title = summary;
      fill(this.holder, this.hasGuide && this.guides.elements, this.form.elements);
    }
    this.menu.show({ strategy });
    this.guides.show(this.own);
    this.form.show(this.settings);
  }

  heuristic() {
    const { value, view } = this.session;
    const puzzles = view.options.heuristic ?? chosenOptions(value).heuristic ?? this.guide?.default;
    return (this.hasGuide && this.own.heuristic) || puzzles;
  }

  request() {
    const { value, view } = this.session;
    const own = this.hasGuide && this.own.heuristic;
    const guided = own ? withOption(value, view, "heuristic", own) : value;
    const isDefault = !this.first && this.strategy === (view.usual ?? "") && !this.own.settings;
    if (isDefault) return queryOf(guided);
    return { ...queryOf(guided), strategy: this.strategy, settings: this.settings };
  }
}
