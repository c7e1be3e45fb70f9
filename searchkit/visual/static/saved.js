// The entry point of a saved HTML file, which holds one recording.

import { html, Switch } from "./dom.js";
import { Recording } from "./recording.js";
import { Replay } from "./replay.js";

const recording = new Recording(JSON.parse(document.getElementById("film").textContent));
const player = new Replay();
const views = new Switch("View", { search: "Search", solution: "Solution" }, openView);

function openView(view) {
  views.press(view);
  player.open([recording], view);
}

document.title = `${recording.title} · searchkit`;
document.body.append(
  html(
    "main",
    { class: "stage card" },
    html(
      "div",
      { class: "stage-head" },
      html("h1", {}, recording.title),
      views.element,
      html("p", { class: "description" }, recording.description),
    ),
    player.element,
  ),
);
openView("search");
