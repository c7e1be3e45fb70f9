// Form controls, made from the typed keywords of a puzzle or a strategy.

import { html } from "../../visual/static/dom.js";

let controls = 0;

export function labelled(text, control, attributes = {}) {
  control.id = `control-${++controls}`;
  return html(
    "div",
    { class: "field", ...attributes },
    html("label", { for: control.id }, text),
    control,
  );
}

/** `choices` is a list of [value, text]. */
export function select(choices, chosen, change) {
  const options = choices.map(([value, text]) =>
    html("option", { value, selected: value === chosen }, text),
  );
  return html("select", { change }, options);
}

export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** The controls for `fields`. One that was never set is left to its default. */
export class Form {
  constructor(fields, change = () => {}, preset = {}) {
    this.set = {};
    this.elements = fields.map((field) => {
      if (field.name in preset) this.set[field.name] = preset[field.name];
      const control = controlFor(field, this.set[field.name], () => {
        if (control.value.trim()) this.set[field.name] = control.value;
        else delete this.set[field.name];
        change(field.name);
      });
      const wide = field.kind === "str" || field.choices.some((choice) => choice.length > 10);
      const name = capitalised(field.name.replaceAll("_", " "));
      return labelled(name, control, wide ? { class: "field wide" } : {});
    });
  }

  /** What has been set, of `fields` or of all. */
  values(fields) {
    const wanted = ([name]) => !fields || fields.some((field) => field.name === name);
    return Object.fromEntries(Object.entries(this.set).filter(wanted));
  }
}

function controlFor(field, value, change) {
  if (field.kind === "choice" || field.kind === "bool") {
    const choices = (field.kind === "bool" ? ["no", "yes"] : field.choices).map((text) => [
      text,
      text,
    ]);
    if (!field.default) choices.unshift(["", "default"]);
    return select(choices, value ?? field.default, change);
  }
  return html("input", {
    value,
    change,
    inputmode: { int: "numeric", float: "decimal" }[field.kind],
    placeholder: field.default || (field.kind === "pair" ? "row,column" : "default"),
    title: capitalised(field.expects),
    spellcheck: "false",
    autocomplete: "off",
  });
}
