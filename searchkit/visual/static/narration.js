// What happens at each step of a search, in words.

import { counted, written } from "./dom.js";
import { CHANCE } from "./recording.js";

const MOST_NAMED = 2;
const RELATIONS = { "=": "", "≤": "at most ", "≥": "at least ", "≈": "about " };
const SOURCES = {
  end: ", as the game is over",
  horizon: ", by the estimate",
  table: ", by the table",
  bounds: ", by the game's bounds",
};

export function verdict({ all, found, result }) {
  if (!all || !found) return result.headline;
  return counted(found, "solution") + (result.status === "stopped" ? ", and it stopped early" : "");
}

export function narration(recording, moment) {
  const { what, node, value, values = [value], step, relation, source, skipped } = moment;
  const scores = values.map(written).join(" / ");
  const name = node.parent ? node.label : node.backward ? "the goal" : "the start";
  const worth = `Value of ${name}: ${RELATIONS[relation]}${scores}`;
  const verb = node.backward ? "Go back over" : "Try";
  switch (what) {
    case "round":
      if (value === null) return step ? "Search again" : "Start";
      return `Search ${recording.game ? "to depth" : "within the bound"} ${written(value)}`;
    case "expand":
      return node.parent ? `Expand, after ${name}` : `Expand ${name}`;
    case "generate":
      if ("probability" in moment)
        return `Chance: ${name}, with probability ${written(moment.probability)}`;
      return `${verb}: ${name}${node.dropped ? " (nothing new)" : ""}`;
    case "prune":
      return `Rule out: ${name}`;
    case "retreat":
      return `Back up to depth ${node.depth}`;
    case "goal":
      return "A goal";
    case "value":
      return worth + (SOURCES[source] ?? (node.player === CHANCE ? ", the mean by chance" : ""));
    case "cut":
      return `${worth}, so skip ${listed(skipped)}`;
    case "playout":
      return `The playout scores ${scores}`;
    default:
      return verdict(recording);
  }
}

function listed(moves) {
  return moves.length > MOST_NAMED ? counted(moves.length, "move") : moves.join(" and ");
}
