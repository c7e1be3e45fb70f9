// The rule for options: what a person has set stays when the puzzle on the board is replaced.
// The server says which of them the new one has taken, and the page tells of those that it has not.

import { labelOf } from "./forms.js";
import { chosenOptions, isRead, makerOf, only, withSource } from "./value.js";

/** Whether it is an option of the puzzle, rather than of a way to deal or to read one. */
export function isOption(puzzle, name) {
  return puzzle.makers.example.some((field) => field.name === name);
}

/** What the person has set for dealing, as `random`, and for reading, as `load`. */
export function makerSettings(puzzle, { source, options, aside }) {
  const own = only(options, (name) => !isOption(puzzle, name));
  const maker = isRead(source) ? "load" : makerOf(source);
  return { random: {}, load: {}, ...aside, ...(maker !== "example" && { [maker]: own }) };
}

/** The options as their fields show them. A tool may have changed one since it was typed. */
export function shownOptions(puzzle, value, view) {
  const menus = puzzle.makers.example.filter(({ kind }) => kind === "choice");
  const picked = only(chosenOptions(value), (name) => menus.some((menu) => menu.name === name));
  return { ...value.options, ...view?.options, ...picked };
}

/** The session's value for another `source`, with `options`. The rest go along as `kept`. */
export function replaced({ value, view }, puzzle, source, options = {}) {
  const [chosen, settings] = [chosenOptions(value), makerSettings(puzzle, value)];
  const isSet = (name) => chosen[name] && isOption(puzzle, name) && !value.stated.includes(name);
  const set = only(shownOptions(puzzle, value, view), isSet);
  const kept = only({ ...(isRead(source) && settings.load), ...set }, (name) => !(name in options));
  const maker = isRead(source) ? "load" : makerOf(source);
  const aside = only(settings, (name) => name !== maker && Object.keys(settings[name]).length > 0);
  return { ...withSource(value, source, options), aside, kept };
}

/** What to say of the options that were `kept` for `source`, given the `view` that came of it. */
export function fatesInWords({ kept, source }, view) {
  const now = { ...view.kept.options, ...view.record?.options, ...view.options };
  const setting = (name) => `“${labelOf(name)}” ${kept[name]}`;
  const { stated, unfit } = view.kept;
  const isChanged = (name) => now[name] !== kept[name];
  const own = (name) => `the input has its own “${labelOf(name)}”, in place of your ${kept[name]}`;
  const stayed = Object.keys(kept).filter((name) => ![...stated, ...unfit].includes(name));
  const isUnseen = "file" in source && stayed.length > 0;
  return [
    ...stated.filter(isChanged).map(own),
    ...unfit.map((name) => `your ${setting(name)} does not fit this puzzle, and is left out`),
    ...(isUnseen ? [`the file is read with your ${stayed.map(setting).join(", ")}`] : []),
  ];
}
