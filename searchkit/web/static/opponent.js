// The other players of a game: the computer at a level, or people.

import { capitalised, html } from "../../visual/static/dom.js";
import { CHANCE } from "../../visual/static/recording.js";
import { Form, menu } from "./forms.js";
import { updated } from "./value.js";

/** Whether the computer plays for `player`, which is a number only while a game goes on. */
export function isComputers({ players }, player) {
  if (typeof player !== "number") return false;
  if (player === CHANCE) return true;
  return players.against !== "person" && player !== Number(players.side ?? 0);
}

/** `value`, with the person on the side that is to move, so that the computer waits; with a word. */
export function seated(value, { player, players, warnings }) {
  if (!isComputers(value, player)) return value;
  warnings.push(`you now play ${players[player]}, whose turn it is in the input`);
  return { ...value, players: { ...value.players, side: String(player) } };
}

export function levelOf({ players }, { levels }) {
  return levels.includes(players.level) ? players.level : levels[Math.floor(levels.length / 2)];
}

/** A result names the winning side alone, as people may have changed sides on the way. */
export function gameStatus(value, { players, player, winner, over, scores }) {
  if (scores) return "The game is over";
  if (players.length === 1) return "Your move";
  if (over) return winner === null ? "A draw" : `${capitalised(players[winner])} wins`;
  const yours = value.players.against === "person" ? "" : " (you)";
  const role = isComputers(value, player) ? " (computer)" : yours;
  return `${capitalised(players[player])}${role} to move`;
}

export class Opponent {
  constructor(session) {
    this.session = session;
    const { players, levels } = session.view;
    const fields = [
      menu("against", "Play against", [
        ["computer", "The computer"],
        ["person", players.length > 2 ? "Other people" : "Another person"],
      ]),
      menu(
        "side",
        "You play",
        players.map((name, i) => [String(i), capitalised(name)]),
      ),
      menu(
        "level",
        "Level",
        levels.map((name) => [name, capitalised(name)]),
      ),
    ];
    this.form = new Form(fields, (name, text) =>
      session.change((value) => ({ ...value, players: updated(value.players, name, text) })),
    );
    const form = html("div", { class: "fields" }, this.form.elements);
    this.element = html("section", { class: "card" }, html("h2", {}, "Players"), form);
  }

  update() {
    const { value, view } = this.session;
    this.form.show({ ...value.players, level: levelOf(value, view) });
    for (const name of ["side", "level"]) {
      this.form.fields.get(name).control.disabled = value.players.against === "person";
    }
  }
}
