// Draws the graph that diagram.py describes. A place on it is [node, 0].

import { fill, svg, written } from "./dom.js";
import { HALF_HEIGHT, layOut } from "./layout.js";

const layouts = new WeakMap();

export class Diagram {
  constructor() {
    this.element = svg("svg", { class: "diagram", role: "img", "aria-label": "Graph" });
  }

  /** Gives the width and the height of the drawing. */
  draw({ diagram, at }, { explored, frontier, route, marks }) {
    if (!layouts.has(diagram)) layouts.set(diagram, layOut(diagram));
    const { vertices, box } = layouts.get(diagram);
    const kinds = vertices.map((_, i) => (i === at ? ["vertex", "here"] : ["vertex"]));
    for (const [kind, places] of Object.entries({ explored, frontier, taken: route })) {
      for (const [i] of places) kinds[i].push(kind);
    }
    for (const [[i], kind] of marks) kinds[i].push(kind);
    const taken = new Set(route.slice(1).map(([to], i) => `${route[i][0]} ${to}`));
    const costs = new Map(diagram.steps.map(([from, to, cost]) => [`${from} ${to}`, cost]));
    const links = diagram.steps.flatMap(([from, to, cost]) => {
      const [there, back] = [`${from} ${to}`, `${to} ${from}`];
      const isTwoWay = costs.get(back) === cost;
      if (isTwoWay && from > to) return [];
      const isTaken = taken.has(there) || (taken.has(back) && (isTwoWay || !costs.has(back)));
      const bend = !isTwoWay && costs.has(back) ? 24 : 0;
      return [link(vertices[from], vertices[to], { cost, isTwoWay, isTaken, bend })];
    });
    this.element.setAttribute("viewBox", box.join(" "));
    fill(
      this.element,
      links.map(({ line }) => line),
      links.map(({ toll }) => toll),
      vertices.map((one, i) => vertex(one, i, kinds[i], diagram.goals.includes(i))),
    );
    return box.slice(2);
  }
}

function vertex({ name, short, x, y, half }, at, kinds, isGoal) {
  const pill = (kind, more) => {
    const [across, down] = [half + more, HALF_HEIGHT + more];
    return svg("rect", {
      class: kind,
      x: -across,
      y: -down,
      width: 2 * across,
      height: 2 * down,
      rx: down,
    });
  };
  return svg(
    "g",
    { class: kinds.join(" "), transform: `translate(${x} ${y})`, "data-at": at },
    isGoal && pill("ring", 5),
    pill("face", 0),
    svg("text", {}, short),
    short !== name && svg("title", {}, name),
  );
}

/** A line, with an arrowhead if it goes one way. Two ways that differ `bend` apart. */
function link(from, to, { cost, isTwoWay, isTaken, bend }) {
  const heading = (a, b) => Math.atan2(b.y - a.y, b.x - a.x);
  const moved = ({ x, y }, angle, by) => ({
    x: x + by * Math.cos(angle),
    y: y + by * Math.sin(angle),
  });
  const middle = { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 };
  const aside = heading(from, to) + Math.PI / 2;
  const [control, label] = [bend, bend / 2].map((by) => moved(middle, aside, by));
  const back = heading(to, control);
  const reach = HALF_HEIGHT + 6 + (to.half - HALF_HEIGHT) * Math.cos(back) ** 4;
  const tip = isTwoWay ? to : moved(to, back, reach);
  const barbs = isTwoWay ? [] : [-0.45, 0.45].map((turn) => moved(tip, back + turn, 10));
  const point = ({ x, y }) => `${x} ${y}`;
  const head = barbs.map((barb) => `M${point(tip)}L${point(barb)}`).join("");
  const d = `M${point(from)}Q${point(control)} ${point(tip)}${head}`;
  return {
    line: svg("path", { class: isTaken ? "link taken" : "link", d }),
    toll: cost !== null && svg("text", { class: "toll", ...label }, written(cost)),
  };
}
