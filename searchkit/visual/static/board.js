// Draws a picture, with whatever a search or a player has laid over it.

import { Diagram } from "./diagram.js";
import { fill, html, svg } from "./dom.js";
import { Raster } from "./raster.js";
import { Sketch } from "./sketch.js";

const CELL = 40;

const GROUNDS = {
  shade: "shade",
  wall: "wall",
  tile: "tray",
  gap: "tray",
  point: "wood",
  black: "wood",
  white: "wood",
};
const DISCS = { start: 0.3, goal: 0.36, agent: 0.36, black: 0.44, white: 0.44 };
const LAYERS = [
  "floor",
  "shade",
  "tray",
  "wood",
  "explored",
  "frontier",
  "mesh",
  "borders",
  "wall",
  "lines",
  "route",
];
const MOST_SQUARES = 8;
const MOST_MESH = 48;
const MARGIN = 0.15;
const AXIS_MARGIN = 0.055; // Of the longer side.
const AXIS_PIXELS = 11; // The least height of a name.
const MOST_SHAPES = 5000; // A picture with more cells is a raster.
const MOST_MARKERS = 200;
const MARKERS = ["start", "goal", "agent"];
const MARKERS_ACROSS = 40; // On a raster, a marker is as large as if it had so many columns.
const drawnRows = new WeakMap();
const markersByRow = new WeakMap();

export class Board {
  constructor() {
    this.diagram = new Diagram();
    this.sketch = new Sketch();
    this.layers = Object.fromEntries(LAYERS.map((name) => [name, svg("path", { class: name })]));
    this.backing = svg("rect", { rx: 8 });
    this.axes = svg("g", { class: "axes" });
    this.pieces = svg("g");
    this.notes = svg("g");
    const parts = [this.backing, Object.values(this.layers), this.axes, this.pieces, this.notes];
    this.grid = svg("svg", { "aria-hidden": "true" }, parts);
    this.raster = new Raster();
    this.text = html("pre");
    this.element = html("div", { class: "board" });
    this.standing = new Map();
    this.pixels = 600;
    new ResizeObserver(([{ contentRect }]) => this.resize(contentRect.width)).observe(this.element);
  }

  /** The names on the axes keep a size that can be read, however small the board is. */
  resize(pixels) {
    if (pixels === 0 || Math.abs(pixels / this.pixels - 1) < 0.08) return;
    this.pixels = pixels;
    if (this.grid.parentNode) requestAnimationFrame(() => this.frame(this.framed));
  }

  /**
   * `explored`, `frontier` and `route` are lists of [row, column], and `marks` one of
   * [place, kind]. `axes` holds the names of the rows and of the columns.
   */
  draw(picture, { explored = [], frontier = [], route = [], marks = [], axes = null } = {}) {
    const isText = typeof picture === "string";
    const drawing = picture.diagram ? this.diagram : picture.points && this.sketch;
    const shown = isText ? this.text : (drawing?.element ?? this.grid);
    if (!shown.parentNode) fill(this.element, shown);
    if (isText) {
      this.text.textContent = picture;
    } else if (drawing) {
      const [width, height] = drawing.draw(picture, { explored, frontier, route, marks });
      this.element.style.setProperty("--shape", width / height);
      this.element.style.setProperty("--columns", width / 90);
    } else {
      this.drawGrid(picture, { explored, frontier, route, marks, axes });
    }
  }

  drawGrid(picture, { explored, frontier, route, marks, axes }) {
    const [height, width] = [picture.length, Math.max(...picture.map((row) => row.length))];
    const isRaster = height * width > MOST_SHAPES;
    const rows = picture.map(isRaster ? markersOf : drawRow);
    const paths = {
      floor: isRaster ? `M0 0H${width * CELL}V${height * CELL}H0z` : null,
      borders: rows.some(({ paths }) => paths.shade) ? borders(picture) : "",
      explored: explored.map(square).join(""),
      frontier: frontier.map(square).join(""),
      route: route.map((place, i) => (i ? "L" : "M") + centre(place).join(" ")).join(""),
    };
    for (const name of LAYERS) {
      const path = paths[name] ?? rows.map((row) => row.paths[name] ?? "").join("");
      if (this.layers[name].getAttribute("d") !== path) this.layers[name].setAttribute("d", path);
    }
    if (isRaster) {
      this.raster.draw(picture, width, CELL);
      this.layers.wall.after(this.raster.element);
    } else this.raster.element.remove();
    const covers = (name) => rows.every(({ paths }) => paths[name] && !paths.floor && !paths.shade);
    this.frame({ height, width, ground: ["wood", "tray"].find(covers) ?? "map", axes });
    const pieces = rows.flatMap((row) => row.pieces);
    if (isRaster) this.stand(fewest(pieces), Math.max(height, width) / MARKERS_ACROSS);
    else this.stand(pieces, 1);
    fill(this.notes, marks.map(mark));
  }

  frame(framed) {
    const { height, width, ground, axes } = (this.framed = framed);
    const margin = ground === "tray" ? MARGIN / 2 : MARGIN;
    const box = [-margin, -margin, width + 2 * margin, height + 2 * margin].map((n) => n * CELL);
    ["x", "y", "width", "height"].forEach((name, i) => this.backing.setAttribute(name, box[i]));
    const usual = 0.55 * AXIS_MARGIN * Math.max(height, width, 4);
    const letter = Math.max(usual, (AXIS_PIXELS * width) / Math.max(this.pixels - 30, 50));
    const longest = (names = []) => Math.max(0, ...names.map((name) => name.length));
    const [left, below] = [(0.65 * longest(axes?.rows) + 0.7) * letter, 1.7 * letter];
    if (axes?.rows.length) [box[0], box[2]] = [box[0] - left * CELL, box[2] + left * CELL];
    if (axes?.columns.length) box[3] += below * CELL;
    this.grid.setAttribute("viewBox", box.join(" "));
    this.element.style.setProperty("--shape", box[2] / box[3]);
    this.element.style.setProperty("--columns", width);
    this.backing.setAttribute("class", `backing ${ground}`);
    this.axes.setAttribute("font-size", letter * CELL);
    const [beside, under] = [-0.5 - margin - left / 2, height - 0.5 + margin + below / 2];
    const across = 0.65 * longest(axes?.columns) * letter;
    fill(
      this.axes,
      spaced(axes?.rows, letter).map(([r, name]) => textAt([r, beside], name)),
      spaced(axes?.columns, across).map(([c, name]) => textAt([under, c], name)),
    );
  }

  /** A piece that is recognised from the last picture is moved, so that it slides. */
  stand(pieces, scale) {
    const names = pieces.map(({ cell }) => `${cell.kind} ${cell.text}`);
    const tiles = names.filter((name) => name.startsWith("tile"));
    const sliding = new Set(tiles).size === tiles.length;
    const before = this.standing;
    this.standing = new Map();
    pieces.forEach(({ cell, place }, i) => {
      const moves = cell.kind === "tile" ? sliding : cell.kind === "agent";
      const key = moves && !this.standing.has(names[i]) ? names[i] : `${place} ${names[i]}`;
      const element = before.get(key) ?? this.pieces.appendChild(piece(cell));
      before.delete(key);
      const [x, y] = centre(place);
      element.style.transform = `translate(${x}px, ${y}px) scale(${scale})`;
      element.dataset.place = place;
      element.classList.toggle("marked", cell.marked);
      element.classList.toggle("coloured", Boolean(cell.colour));
      element.style.setProperty("--colour", cell.colour);
      this.standing.set(key, element);
    });
    for (const element of before.values()) element.remove();
  }

  /** The cell under a pointer, which may lie outside the picture. */
  placeOf({ clientX, clientY, target }) {
    const shown = [this.grid, this.sketch.element].find((each) => each.parentNode);
    if (!shown) return [Number(target.closest(".vertex")?.dataset.at ?? -1), 0];
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(shown.getScreenCTM().inverse());
    if (shown !== this.grid) return [this.sketch.pointAt(x, y), 0];
    return [Math.floor(y / CELL), Math.floor(x / CELL)];
  }
}

/** The [index, name] of those `names` that have `room`, in cells: all, or else the round ones. */
function spaced(names = [], room) {
  const named = [...names.entries()].filter(([, name]) => name);
  const needed = (room * named.length) / names.length;
  if (needed <= 0.9) return named;
  const power = 10 ** Math.floor(Math.log10(1.5 * needed));
  const every = power * [2, 5, 10].find((round) => round * power >= 1.5 * needed);
  return named.filter(([, name], i) => (Number.isNaN(Number(name)) ? i : name) % every === 0);
}

/** A dot on a cell, or else a frame around it. */
function mark([[r, c], kind]) {
  const [cx, cy] = centre([r, c]);
  if (kind === "dot") return svg("circle", { class: "dot", cx, cy, r: 4 });
  const [x, y, width, height] = [c * CELL + 1.5, r * CELL + 1.5, CELL - 3, CELL - 3];
  return svg("rect", { class: `outline ${kind}`, x, y, width, height, rx: 5 });
}

/** All that stands out on a row of a raster. */
function markersOf(row, r) {
  if (!markersByRow.has(row)) {
    const pieces = [];
    for (let c = 0; c < row.length; c++) {
      const cell = row[c];
      if ((cell.isMarker ??= MARKERS.includes(cell.kind))) pieces.push({ cell, place: [r, c] });
    }
    markersByRow.set(row, { paths: {}, pieces });
  }
  return markersByRow.get(row);
}

/** As many of a raster's markers as can be drawn, with the agent among them. */
function fewest(pieces) {
  const isAgent = ({ cell }) => cell.kind === "agent";
  const [agents, others] = [pieces.filter(isAgent), pieces.filter((each) => !isAgent(each))];
  return [...others.slice(0, MOST_MARKERS), ...agents.slice(0, MOST_MARKERS)];
}

function drawRow(row, r, picture) {
  const known = drawnRows.get(row);
  if (known) return known;
  const paths = {};
  const pieces = [];
  const add = (name, path) => (paths[name] = (paths[name] ?? "") + path);
  const groundOf = (cell) => cell && (GROUNDS[cell.kind] ?? "floor");
  const meshed = Math.max(picture.length, row.length) <= MOST_MESH;
  let first = 0;
  row.forEach((cell, c) => {
    const ground = groundOf(cell);
    if (ground !== groundOf(row[c + 1])) {
      add(ground, `M${first * CELL} ${r * CELL}H${(c + 1) * CELL}v${CELL}H${first * CELL}z`);
      first = c + 1;
    }
    if (meshed && (ground === "floor" || ground === "shade")) add("mesh", square([r, c]));
    if (ground === "wood") add("lines", ruling([r, c], picture.length, row.length));
    const stands = cell.text || cell.marked || cell.kind === "tile" || cell.kind in DISCS;
    if (stands || cell.kind === "gap") pieces.push({ cell, place: [r, c] });
  });
  drawnRows.set(row, { paths, pieces });
  return { paths, pieces };
}

/** Lines where floor meets shade, as between the boxes of a sudoku. */
function borders(picture) {
  const parts = (one, other) => [one.kind, other?.kind].sort().join() === "floor,shade";
  const around = (cell, r, c) =>
    (parts(cell, picture[r][c + 1]) ? `M${(c + 1) * CELL} ${r * CELL}v${CELL}` : "") +
    (parts(cell, picture[r + 1]?.[c]) ? `M${c * CELL} ${(r + 1) * CELL}h${CELL}` : "");
  return picture.flatMap((row, r) => row.map((cell, c) => around(cell, r, c))).join("");
}

/** A small board is ruled into squares. On a large one stones stand where lines cross. */
function ruling([r, c], rows, columns) {
  if (Math.max(rows, columns) <= MOST_SQUARES) return square([r, c]);
  const [x, y] = centre([r, c]);
  const starred = (i, size) => size > 10 && [3, (size - 1) / 2, size - 4].includes(i);
  const star = [1, 2, 3].map((n) => `M${x - n} ${y}a${n} ${n} 0 1 0 0-.1`).join("");
  return (
    (c + 1 < columns ? `M${x} ${y}h${CELL}` : "") +
    (r + 1 < rows ? `M${x} ${y}v${CELL}` : "") +
    (starred(r, rows) && starred(c, columns) ? star : "")
  );
}

function piece({ kind, text }) {
  const half = CELL / 2 - 1.5;
  const slab = { x: -half, y: -half, width: 2 * half, height: 2 * half, rx: 4.5 };
  const size = Math.min(kind in DISCS ? 16 : 20, 48 / [...text].length);
  return svg(
    "g",
    { class: `piece ${kind}` },
    kind in DISCS ? svg("circle", { class: "body", r: DISCS[kind] * CELL }) : svg("rect", slab),
    kind in DISCS && svg("circle", { class: "mark", r: 0.17 * CELL }),
    text && svg("text", { "font-size": size }, text),
  );
}

function textAt(place, text) {
  const [x, y] = centre(place);
  return svg("text", { x, y }, text);
}

function centre([r, c]) {
  return [(c + 0.5) * CELL, (r + 0.5) * CELL];
}

function square([r, c]) {
  return `M${c * CELL} ${r * CELL}h${CELL}v${CELL}h${-CELL}z`;
}
