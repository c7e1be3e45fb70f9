// Form controls, made from the typed keywords of a puzzle or a strategy.
// A control holds no state of its own: it reports a change, and is then told what to show.

import { capitalised, html } from "../../visual/static/dom.js";

let controls = 0;

/** A field that offers `choices`, each a [value, text]. */
export function menu(name, label, choices) {
  return { name, label, kind: "choice", default: choices[0][0], options: choices };
}

export function labelOf(name) {
  return capitalised(name.replaceAll(/[_-]/g, " "));
}

/** Whether `element` holds typing that has not been handed in yet. */
export function isBeingTyped(element) {
  return element.matches("[data-typing]");
}

/** The controls for `fields`. `change(name, text)` is called when a person has set one. */
export class Form {
  constructor(fields, change) {
    this.fields = new Map(fields.map((field) => [field.name, new Field(field, change)]));
    this.elements = [...this.fields.values()].map((field) => field.element);
  }

  /** Show `texts`, and the default where there is none. A refused text stays, to be put right. */
  show(texts, isRefused = () => false) {
    for (const [name, field] of this.fields) field.show(texts[name], isRefused(name));
  }
}

class Field {
  constructor(field, change) {
    this.control = controlFor(field);
    this.usual = this.control.matches("select") ? field.default : "";
    this.shown = "";
    this.control.id = `control-${++controls}`;
    const mark = (isTyped) => this.control.toggleAttribute("data-typing", isTyped);
    this.control.addEventListener("input", () => mark(this.control.value !== this.shown));
    this.control.addEventListener("blur", () => mark(false));
    this.control.addEventListener("change", () => {
      mark(false);
      const value = (this.shown = this.control.value);
      change(field.name, value.trim() ? value : "");
    });
    const texts = [...(this.control.options ?? [])].map((option) => option.text);
    const isWide =
      ["str", "text"].includes(field.kind) ||
      field.name === "strategy" ||
      texts.some((text) => text.length > 10);
    this.element = html(
      "div",
      { class: isWide ? "field wide" : "field" },
      html("label", { for: this.control.id }, field.label ?? labelOf(field.name)),
      this.control,
      field.kind === "text" && html("small", {}, field.help),
    );
  }

  show(text, isRefused) {
    this.control.setAttribute("aria-invalid", isRefused);
    if (isRefused || isBeingTyped(this.control)) return;
    this.control.value = this.shown = text || this.usual;
  }
}

function controlFor(field) {
  const example = field.example && `such as ${field.example}`;
  if (field.kind === "text")
    return html("textarea", { rows: 3, spellcheck: "false", placeholder: example });
  if (field.kind === "choice" || field.kind === "bool") {
    const texts = field.kind === "bool" ? ["no", "yes"] : field.choices;
    const options =
      field.options ??
      [...(field.default ? [] : [""]), ...texts].map((text) => [text, text || "default"]);
    return html(
      "select",
      {},
      options.map(([value, text]) => html("option", { value }, text)),
    );
  }
  return html("input", {
    inputmode: { int: "numeric", float: "decimal" }[field.kind],
    placeholder: field.default || example || (field.kind === "pair" ? "row,column" : "default"),
    title: field.help || capitalised(field.expects ?? ""),
    spellcheck: "false",
    autocomplete: "off",
  });
}
