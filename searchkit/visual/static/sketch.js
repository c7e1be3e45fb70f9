// Draws the points and lines that sketch.py describes. A place on it is [point, 0].

import { fill, svg } from "./dom.js";

const REACH = 45;
const CROWD = 1000;

export class Sketch {
  constructor() {
    this.lines = svg("path", { class: "strokes" });
    this.discs = svg("g");
    this.names = svg("g");
    this.rings = svg("g");
    const attributes = { class: "sketch", role: "img", "aria-label": "Drawing" };
    this.element = svg("svg", attributes, this.lines, this.discs, this.rings, this.names);
    this.drawn = {};
  }

  /** Only what has changed is drawn again. Gives the width and the height of the drawing. */
  draw(sketch, { marks }) {
    const { points, colours, lines, box, web, named, radius, labels } = sketch;
    const isNew = (part) => sketch[part] !== this.drawn[part] || points !== this.drawn.points;
    this.element.setAttribute("viewBox", box.join(" "));
    this.element.classList.toggle("web", web);
    this.element.classList.toggle("dotted", !named && !web);
    this.element.classList.toggle("crowded", points.length > CROWD);
    this.element.style.setProperty("--radius", radius);
    if (isNew("lines")) {
      const chain = (line) => `M${line.map((at) => points[at].slice(0, 2)).join("L")}`;
      this.lines.setAttribute("d", lines.map(chain).join(""));
    }
    if (isNew("colours")) {
      fill(this.discs, discs(sketch));
      fill(
        this.names,
        labels.map((label) => nameAt(label, colours)),
      );
    }
    const ring = ([[at], kind]) =>
      svg("circle", { class: `ring ${kind}`, cx: points[at][0], cy: points[at][1], r: radius + 9 });
    fill(this.rings, marks.map(ring));
    this.drawn = sketch;
    return box.slice(2);
  }

  /** The index of the point that is nearest to (x, y); or -1, if a finger there would miss it. */
  pointAt(x, y) {
    const distances = this.drawn.points.map(([u, v]) => Math.hypot(u - x, v - y));
    const least = distances.reduce((a, b) => Math.min(a, b), this.drawn.radius + REACH);
    return distances.indexOf(least);
  }
}

/** One path for all the discs of a colour. */
function discs({ points, colours, paints, radius }) {
  const arc = (across) => `a${radius} ${radius} 0 1 0 ${across} 0`;
  const paths = new Map();
  points.forEach(([x, y], i) => {
    const disc = `M${x - radius} ${y}${arc(2 * radius)}${arc(-2 * radius)}`;
    paths.set(colours[i], (paths.get(colours[i]) ?? "") + disc);
  });
  return [...paths].map(([colour, d]) => svg("path", { class: "discs", d, fill: paints[colour] }));
}

function nameAt([x, y, size, text, disc], colours) {
  const kind = disc === null ? "beside" : colours[disc] !== null && "painted";
  return svg("text", { class: kind, x, y, "font-size": size }, text);
}
