// How many positions a game search looked at, and how that compares with another search.

import { counted, html, written } from "./dom.js";

/** Such as "53 positions at depth 3, 71 in all". */
export function effort({ decisiveRound, result }) {
  if (!decisiveRound) return counted(result.generated, "position");
  const own = `${counted(decisiveRound.generated, "position")} at depth ${result.depth}`;
  const isAll = decisiveRound.generated === result.generated;
  return isAll ? own : `${own}, ${written(result.generated)} in all`;
}

/** A bar for each of two game searches: by the rounds that gave the answers, if both are known. */
export function comparison(recordings) {
  const isByRound = recordings.every(({ decisiveRound }) => decisiveRound);
  const sides = recordings.map(({ decisiveRound, result, isSampled }) => {
    const positions = isByRound ? decisiveRound.generated : result.generated;
    return { ...result, isSampled, positions, others: result.generated - positions };
  });
  const most = Math.max(1, ...sides.map(({ generated }) => generated));
  const part = (kind, count) => {
    const element = html("span", { class: kind });
    element.style.width = `${(100 * count) / most}%`;
    return element;
  };
  const rows = sides.map(({ title, positions, others }) => [
    html("span", {}, title),
    html("span", { class: "bar" }, part("decisive", positions), part("others", others)),
    html("b", {}, written(positions), others > 0 && html("small", {}, ` + ${written(others)}`)),
  ]);
  const attributes = { class: "effort", "aria-label": "Positions looked at" };
  return html("section", attributes, html("p", {}, saving(sides)), rows);
}

/** Only a search to the same depth as the other is said to save anything. */
function saving(sides) {
  const [less, more] = sides.toSorted((a, b) => a.positions - b.positions);
  const isFair = less.depth === more.depth && !less.isSampled && !more.isSampled;
  const percent = Math.floor((100 * (more.positions - less.positions)) / more.positions);
  if (!isFair || !(percent > 0)) return "Positions looked at";
  const claim = `${less.title}: ${percent}% fewer positions`;
  return less.others ? `${claim}, not counting ${written(less.others)} in other rounds` : claim;
}
