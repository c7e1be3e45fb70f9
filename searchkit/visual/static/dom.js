// Elements are built here and nowhere else, so that a puzzle's text is never read as markup.

const SVG = "http://www.w3.org/2000/svg";

/** An HTML element. A function is a listener, and a false or missing value is left out. */
export function html(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

export function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS(SVG, tag), attributes, children);
}

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value !== false && value !== undefined && value !== null) {
      element.setAttribute(name, value === true ? "" : value);
    }
  }
  fill(element, children);
  return element;
}

/** Replace the children of `element`. */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
}

export function button(text, click, attributes = {}) {
  return html("button", { type: "button", click, ...attributes }, text);
}

/** Buttons of which one is pressed. `choices` maps values to their texts. */
export class Switch {
  constructor(name, choices, choose) {
    this.buttons = new Map(
      Object.entries(choices).map(([value, text]) => [value, button(text, () => choose(value))]),
    );
    const attributes = { class: "switch", role: "group", "aria-label": name };
    this.element = html("div", attributes, [...this.buttons.values()]);
  }

  press(pressed) {
    for (const [value, one] of this.buttons) one.setAttribute("aria-pressed", value === pressed);
  }

  enable(value, enabled) {
    this.buttons.get(value).disabled = !enabled;
  }
}

/** Named figures in a row; those without a value are left out. */
export function figures(values) {
  return Object.entries(values)
    .filter(([, value]) => value !== null && value !== undefined)
    .map(([name, value]) =>
      html("div", { "data-name": name }, html("dt", {}, name), html("dd", {}, written(value))),
    );
}

export function written(value) {
  if (typeof value !== "number") return value;
  const digits =
    Math.abs(value) < 1 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 2 };
  return (value || 0).toLocaleString("en", digits).replace("-", "−");
}

/** Figures for what each of `players` has; for the only one, under the `name` alone. */
export function perPlayer(name, players, values) {
  const title = (player) => (players.length > 1 ? `${name}, ${player.toLowerCase()}` : name);
  return Object.fromEntries(players.map((player, i) => [title(player), values?.[i]]));
}

export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function counted(number, noun) {
  return `${written(number)} ${noun}${number === 1 ? "" : "s"}`;
}

/** Whether a key press belongs to a form control or to the browser. */
export function isTyping(event) {
  const modified = event.altKey || event.ctrlKey || event.metaKey;
  return modified || event.target.matches("input, select, textarea");
}
