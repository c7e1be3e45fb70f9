// An answer as text, to read, copy and save.

import { button, html } from "../../visual/static/dom.js";
import { copy, download } from "./sharing.js";

const MOST_SHOWN = 20_000;

/** The lines of the `heading` go into the file, above the `text`. `more` is a further button. */
export function answerIn(session, { heading, text, more }) {
  const whole = `${heading.filter(Boolean).join("\n")}\n\n${text}\n`;
  const note = html("p", { class: "done", role: "status" });
  const cut = text.length > MOST_SHOWN ? "…\nThe rest is in the file." : "";
  const fail = (error) => session.fail(error);
  return html(
    "section",
    { class: "answer", "aria-label": "Answer" },
    html("pre", { tabindex: 0 }, text.slice(0, MOST_SHOWN) + cut),
    html(
      "div",
      { class: "buttons" },
      more,
      button("Save answer", () => download(whole, `${session.value.puzzle}-answer.txt`)),
      button("Copy answer", () => copy(whole, "answer", note).catch(fail)),
      note,
    ),
  );
}
