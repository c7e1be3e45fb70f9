// A puzzle's ways in and out: typed or loaded, and saved, copied or linked to.

import { button, fill, html } from "../../visual/static/dom.js";
import { linkTo } from "./address.js";
import { record } from "./api.js";
import { Form } from "./forms.js";
import { isOption, makerSettings, replaced } from "./keeping.js";
import { copy, download } from "./sharing.js";
import { isRead, makerOf, queryOf, updated, withOption } from "./value.js";

const TEXT = { name: "input", label: "Start from", kind: "text" };

export class Files {
  constructor(session, puzzle, limits, found) {
    Object.assign(this, { session, puzzle, limits, found });
    const { parse, load } = puzzle.makers;
    /** The last input that was given. If it was refused, setting an option may put that right. */
    this.draft = null;
    this.readers = (load ?? []).filter(({ name }) => !isOption(puzzle, name));
    this.text = new Form([{ ...TEXT, ...puzzle.input }], (_, text) => this.type(text));
    this.reading = new Form(this.readers, (name, text) => this.reread(name, text));
    this.fileName = html("p", { class: "file-name" });
    this.note = html("p", { class: "done", role: "status" });
    this.savers = [
      this.button("Save", async () => download(await this.written(), `${puzzle.name}.txt`)),
      this.button("Copy", async () => copy(await this.written(), "text", this.note)),
    ];
    const link = this.button("Copy link", () => this.copyLink());
    this.details = this.inputs(parse);
    const outputs = html("div", { class: "buttons" }, this.savers, link);
    this.elements = [load && this.details, outputs, this.note];
  }

  /** A text is taken as any field is, when the person leaves it. */
  inputs(canType) {
    const { control } = this.text.fields.get("input");
    control.addEventListener("keydown", ({ key, ctrlKey, metaKey }) => {
      if (key === "Enter" && (ctrlKey || metaKey)) control.blur();
    });
    const picker = html("input", { type: "file", hidden: true, change: () => this.load(picker) });
    const use = canType && button("Use this", () => control.blur());
    const pick = button("Load a file…", () => picker.click());
    return html(
      "details",
      {},
      html("summary", {}, this.puzzle.game ? "Type or load a position" : "Type or load your own"),
      canType && this.text.elements,
      html("div", { class: "buttons" }, use, pick, picker),
      html("div", { class: "fields" }, this.fileName, this.reading.elements),
    );
  }

  /** A button whose `task` waits for the changes that were made before it. */
  button(text, task) {
    const { session } = this;
    return button(text, () => session.queue.then(task).catch((error) => session.fail(error)));
  }

  /** The source and options that the fields show: those that were refused, or else the value's. */
  get input() {
    return (this.session.refusals.has("input") && this.draft) || this.session.value;
  }

  update() {
    const { source, options } = this.input;
    const isRefused = this.session.refusals.has("input");
    const taken = this.puzzle.makers[makerOf(source)] ?? [];
    this.text.show({ input: source.text }, () => isRefused && "text" in source);
    this.reading.show(options, (name) => this.session.refusals.has(name));
    for (const [name, { element }] of this.reading.fields) {
      element.hidden = !isRead(source) || !taken.some((field) => field.name === name);
    }
    const outcome = isRefused ? "Not read" : "Read from";
    fill(this.fileName, "file" in source && `${outcome}: ${source.name}`);
    for (const saver of this.savers) saver.hidden = !this.session.view?.saves;
    if (isRefused) this.details.open = true;
  }

  /** A text that is typed over another is read in the same way, or else refused. */
  type(text) {
    if (!text) return this.session.discard();
    this.read((last) => ({
      source: { text },
      options: "text" in last.source ? makerSettings(this.puzzle, last).load : {},
    }));
  }

  /** Read the same input in another way. If it is on the board, its edits and moves stay. */
  reread(name, text) {
    const { session } = this;
    if (!session.refusals.has("input"))
      return session.change((value) => withOption(value, null, name, text), { field: name });
    this.read(({ source, options }) => ({
      source: { ...source },
      options: updated(options, name, text),
    }));
  }

  /** Take one reading of an ambiguous input. If that came in a link, its edits and moves stay. */
  choose(name, text) {
    if (this.session.refusals.has("input")) return this.reread(name, text);
    this.session.open({ value: withOption(this.session.value, null, name, text) });
  }

  read(next) {
    const edit = () => {
      this.draft = next(this.input);
      return replaced(this.session, this.puzzle, this.draft.source, this.draft.options);
    };
    this.session.change(edit, { field: "input" });
  }

  load(picker) {
    const [file] = picker.files;
    picker.value = "";
    if (!file) return;
    const most = this.limits.request_bytes * 0.7; // Base64 takes four bytes for three.
    if (file.size > most) {
      const limit = `${(most / 2 ** 20).toFixed(1)} MiB`;
      this.session.fail(new Error(`the file is larger than the limit of ${limit}`));
      return;
    }
    const take = (data) =>
      this.read(() => ({ source: { file: data, name: file.name }, options: {} }));
    this.session.track(base64(file).then(take, (error) => this.session.fail(error)));
  }

  written() {
    return this.found() ?? record(queryOf(this.session.value));
  }

  copyLink() {
    const address = linkTo(this.session.value, this.session.scene);
    if (!address) throw new Error("this puzzle is too large for a link: pass its file on instead");
    return copy(new URL(address, location).href, "link", this.note);
  }
}

function base64(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split("base64,")[1] ?? "");
    reader.onerror = () => reject(new Error(`${file.name} cannot be read`));
    reader.readAsDataURL(file);
  });
}
