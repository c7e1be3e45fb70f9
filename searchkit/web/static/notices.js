// What the page has to say beside the board: errors, doubts, and the work in progress.

import { button, capitalised, counted, fill, html, written } from "../../visual/static/dom.js";
import { labelOf } from "./forms.js";
import { addressOf, alike, blank } from "./value.js";

const FLAG = /--([a-z][a-z-]*)(?: ROW,COLUMN)?/g;

export class Notices {
  constructor(session, { fault, warnings, busy }) {
    Object.assign(this, { session, fault, warnings, busy, names: new Set() });
    this.message = html("span");
    this.discarder = button("Discard", () => session.discard());
    this.wayOut = html("a", {}, "Open the example instead");
    this.progress = html("span");
    this.choices = html("div", { class: "choices", role: "group", "aria-label": "Read it as" });
    fill(fault, this.message, this.discarder, this.wayOut, this.choices);
    fill(
      busy,
      this.progress,
      button("Stop", () => session.work.stop()),
    );
    session.on("change", () => this.show());
    session.on("fault", (message) => this.alert(message));
    session.on("work", (work) => {
      if (work) this.progress.textContent = workInWords(work);
      busy.hidden = !work;
    });
  }

  /** Learn the fields of the puzzle that is open, and how to `choose` a reading of its input. */
  attend(puzzle, choose) {
    this.choose = choose;
    this.names = new Set(
      Object.values(puzzle.makers).flatMap((fields) => fields.map(({ name }) => name)),
    );
  }

  /** A puzzle's message, with the page's fields where it names the flags of the command line. */
  worded(message) {
    const field = (whole, flag) =>
      this.names.has(flag.replaceAll("-", "_")) ? `“${labelOf(flag)}”` : whole;
    return message.replace(FLAG, field);
  }

  show(error) {
    const { refusals, value, view } = this.session;
    const lines = (messages) => messages.map((each) => capitalised(this.worded(each))).join("\n");
    this.message.textContent = lines([error, ...refusals.values()].filter(Boolean));
    this.fault.hidden = !this.message.textContent;
    this.discarder.hidden = refusals.size === 0;
    this.wayOut.hidden = !value || Boolean(view) || alike(value, blank(value.puzzle));
    if (value) this.wayOut.href = addressOf(blank(value.puzzle));
    const offer = ({ option, value, meaning }) =>
      button(capitalised(meaning), () => this.choose(option, value));
    const choices = refusals.has("input") || !view ? this.session.choices : [];
    fill(this.choices, choices.map(offer));
    this.choices.hidden = choices.length === 0;
    this.warnings.textContent = lines(view ? [...view.warnings, ...strandedInWords(view)] : []);
    this.warnings.hidden = !this.warnings.textContent;
  }

  alert(error) {
    this.show(error);
    this.fault.scrollIntoView({ block: "nearest" });
  }
}

function strandedInWords({ unplayed, refusal }) {
  if (!unplayed) return [];
  const fate = "Until you make a move, they are kept, and come back when they fit.";
  return [`${counted(unplayed, "move")} at the end did not fit this board (${refusal}). ${fate}`];
}

function searchInWords({ expanded, best, bound }) {
  const known = Object.entries({ best, bound }).filter(([, value]) => value !== null);
  const gap = known.map(([name, value]) => `${name} ${written(value)}`);
  return [`${written(expanded)} expanded`, ...gap].join(", ");
}

function workInWords({ title, progress }) {
  const reports = progress.filter(Boolean);
  const preparing = reports.find(({ stage }) => stage);
  if (!preparing) return [title, ...reports.map(searchInWords)].join(" · ");
  const { stage, done } = preparing;
  return done === null ? stage : `${stage} · ${Math.floor(done * 100)}% of this one`;
}
