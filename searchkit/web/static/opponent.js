// The other side of a game: the computer at a level, or a second person.

import { html } from "../../visual/static/dom.js";
import { capitalised, labelled, select } from "./forms.js";

export const THINKING_SECONDS = 1.5;

export class Opponent {
  /** `change()` is called when a setting changes. */
  constructor({ players, levels }, change) {
    const update = () => {
      this.side.disabled = this.level.disabled = this.kind.value === "person";
      change();
    };
    const kinds = [
      ["computer", "The computer"],
      ["person", "Another person"],
    ];
    const usual = levels[Math.floor(levels.length / 2)];
    this.strongest = levels.at(-1);
    this.kind = select(kinds, "computer", update);
    this.side = select(
      players.map((name, i) => [String(i), capitalised(name)]),
      "0",
      update,
    );
    this.level = select(
      levels.map((name) => [name, capitalised(name)]),
      usual,
      update,
    );
    this.element = html(
      "section",
      { class: "card" },
      html("h2", {}, "Players"),
      html(
        "div",
        { class: "fields" },
        labelled("Play against", this.kind, { class: "field wide" }),
        labelled("You play", this.side),
        labelled("Level", this.level),
      ),
    );
  }

  /** Whether the computer plays for `player`, which is null once the game is over. */
  plays(player) {
    return this.kind.value === "computer" && player === 1 - Number(this.side.value);
  }

  status({ players, player, winner, over }) {
    const who = (side) => {
      const role = this.plays(side) ? " (computer)" : this.plays(1 - side) ? " (you)" : "";
      return capitalised(players[side]) + role;
    };
    if (!over) return `${who(player)} to move`;
    return winner === null ? "A draw" : `${who(winner)} wins`;
  }
}
