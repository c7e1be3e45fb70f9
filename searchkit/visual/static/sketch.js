// Draws the points and lines that sketch.py describes.

import { fill, svg } from "./dom.js";

export class Sketch {
  constructor() {
    this.lines = svg("path", { class: "strokes" });
    this.discs = svg("g");
    this.names = svg("g");
    const attributes = { class: "sketch", role: "img", "aria-label": "Drawing" };
    this.element = svg("svg", attributes, this.lines, this.discs, this.names);
    this.drawn = {};
  }

  /** Only what has changed is drawn again. Gives the width and the height of the drawing. */
  draw(sketch) {
    const { points, colours, lines, box, web, named, radius } = sketch;
    const isNew = (part) => sketch[part] !== this.drawn[part] || points !== this.drawn.points;
    this.element.setAttribute("viewBox", box.join(" "));
    this.element.classList.toggle("web", web);
    this.element.classList.toggle("dotted", !named && !web);
    this.element.style.setProperty("--radius", radius);
    if (isNew("lines")) {
      const chain = (line) => `M${line.map((at) => points[at].slice(0, 2)).join("L")}`;
      this.lines.setAttribute("d", lines.map(chain).join(""));
    }
    if (isNew("colours")) {
      fill(this.discs, discs(sketch));
      fill(this.names, named && points.map((point, i) => nameAt(point, colours[i], radius)));
    }
    this.drawn = sketch;
    return box.slice(2);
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

function nameAt([x, y, text], colour, radius) {
  const size = radius * Math.max(0.7, Math.min(1.1, 2.4 / text.length));
  const attributes = { class: colour !== null && "painted", x, y, "font-size": size };
  return text && svg("text", attributes, text);
}
