// The entry point of a saved HTML file, which holds one film.

import { html, Switch } from "./dom.js";
import { Film } from "./film.js";
import { Replay } from "./replay.js";

const savedFilm = new Film(JSON.parse(document.getElementById("film").textContent));
const player = new Replay();
const views = new Switch("View", { search: "Search", solution: "Solution" }, openView);

function openView(view) {
  views.press(view);
  player.open([savedFilm], view);
}

document.title = `${savedFilm.title} · searchkit`;
document.body.append(
  html(
    "main",
    { class: "stage card" },
    html(
      "div",
      { class: "stage-head" },
      html("h1", {}, savedFilm.title),
      views.element,
      html("p", { class: "description" }, savedFilm.description),
    ),
    player.element,
  ),
);
openView("search");
