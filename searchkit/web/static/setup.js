// The panel that makes an instance: the example, a random one, a typed one or a file.

import { button, html } from "../../visual/static/dom.js";
import { Form, labelled } from "./forms.js";

export class Setup {
  constructor(session, puzzle, limits) {
    Object.assign(this, { session, puzzle, limits });
    const { makers } = puzzle;
    const fields = Object.values(makers)
      .flat()
      .filter((field, i, all) => all.findIndex(({ name }) => name === field.name) === i);
    const isUsual = ({ name }) => this.takes("example", name) || this.takes("random", name);
    const formOf = (some) => new Form(some, (name) => this.adjust(name));
    this.forms = [formOf(fields.filter(isUsual)), formOf(fields.filter((one) => !isUsual(one)))];
    this.text = html("textarea", {
      rows: 3,
      spellcheck: "false",
      keydown: (event) => this.press(event),
    });
    const picker = html("input", { type: "file", hidden: true, change: () => this.load(picker) });
    const own = html(
      "details",
      {},
      html("summary", {}, puzzle.game ? "Type or load a position" : "Type or load your own"),
      html(
        "div",
        { class: "fields" },
        makers.parse && labelled("Start from", this.text, { class: "field wide" }),
        this.forms[1].elements,
      ),
      html(
        "div",
        { class: "buttons" },
        makers.parse && button("Use this", () => this.parse()),
        button("Load a file…", () => picker.click()),
        picker,
      ),
    );
    const parts = [
      this.forms[0].elements.length > 0 && html("div", { class: "fields" }, this.forms[0].elements),
      (makers.random || (makers.load && !puzzle.game)) &&
        html(
          "div",
          { class: "buttons" },
          makers.random && button(puzzle.game ? "Random start" : "New puzzle", () => this.deal()),
          button("Example", () => this.make("example", {})),
        ),
      makers.load && own,
    ].filter(Boolean);
    const title = html("h2", {}, puzzle.game ? "Game" : "Puzzle");
    this.element = html("section", { class: "card", hidden: parts.length === 0 }, title, parts);
  }

  /** The input is kept even if it is refused, since setting an option may put that right. */
  make(maker, input) {
    Object.assign(this, { maker, input });
    const fields = this.puzzle.makers[maker];
    const options = Object.assign({}, ...this.forms.map((form) => form.values(fields)));
    const source = { puzzle: this.puzzle.name, ...input, options };
    this.session.change(() => ({ source, strokes: [], moves: [] }));
  }

  deal() {
    this.make("random", { seed: Math.floor(Math.random() * 2 ** 31) });
  }

  parse() {
    this.make("parse", { text: this.text.value });
  }

  /** Make the instance again with a changed option, in another way if the last has no such one. */
  adjust(name) {
    if (this.takes(this.maker, name)) this.make(this.maker, this.input);
    else if (this.takes("random", name)) this.deal();
    else if (this.takes("example", name)) this.make("example", {});
  }

  takes(maker, name) {
    return this.puzzle.makers[maker]?.some((field) => field.name === name);
  }

  press(event) {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) this.parse();
  }

  load(picker) {
    const [file] = picker.files;
    picker.value = "";
    if (!file) return;
    const most = this.limits.request_bytes * 0.7; // Base64 takes four bytes for three.
    if (file.size > most) {
      this.session.fail(
        new Error(`the file is larger than the limit of ${(most / 2 ** 20).toFixed(1)} MiB`),
      );
      return;
    }
    const reader = new FileReader();
    reader.onload = () => this.make("load", { file: reader.result.split("base64,")[1] ?? "" });
    reader.onerror = () => this.session.fail(new Error(`${file.name} cannot be read`));
    reader.readAsDataURL(file);
  }
}
