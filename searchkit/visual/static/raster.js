// Draws a picture that has too many cells for each to be a shape, as shades of one colour.

import { html, svg } from "./dom.js";

const MOST_PIXELS = 700; // Along the longer side.
const SLATE = [74, 84, 104];
const DARKNESS = { wall: 1, black: 1, white: 0.5, tile: 0.4, shade: 0.2 };
const WRITTEN = 0.35;
const shadesByRow = new WeakMap();

export class Raster {
  constructor() {
    this.canvas = html("canvas");
    this.element = svg("foreignObject", { class: "raster" }, this.canvas);
  }

  /** Each pixel stands for a square of cells. One cell is `unit` wide in the drawing. */
  draw(picture, columns, unit) {
    const side = Math.ceil(Math.max(picture.length, columns) / MOST_PIXELS);
    const [width, height] = [columns, picture.length].map((cells) => Math.ceil(cells / side));
    const sums = new Float32Array(width * height);
    picture.forEach((row, r) => {
      const [shades, first] = [shadesOf(row, side), Math.floor(r / side) * width];
      for (let x = 0; x < shades.length; x++) sums[first + x] += shades[x];
    });
    const image = new ImageData(width, height);
    new Uint32Array(image.data.buffer).fill(new Uint32Array(Uint8Array.of(...SLATE, 0).buffer)[0]);
    for (let i = 0; i < sums.length; i++) image.data[4 * i + 3] = (255 * sums[i]) / (side * side);
    Object.assign(this.canvas, { width, height });
    this.canvas.getContext("2d").putImageData(image, 0, 0);
    this.canvas.classList.toggle("sharp", width < MOST_PIXELS / 3);
    this.element.setAttribute("width", columns * unit);
    this.element.setAttribute("height", picture.length * unit);
  }
}

/** The darkness of each run of `side` cells. */
function shadesOf(row, side) {
  if (shadesByRow.has(row)) return shadesByRow.get(row);
  const shades = new Float32Array(Math.ceil(row.length / side));
  for (let c = 0; c < row.length; c++) {
    const cell = row[c];
    cell.darkness ??= DARKNESS[cell.kind] ?? (cell.text ? WRITTEN : 0);
    shades[Math.floor(c / side)] += cell.darkness;
  }
  shadesByRow.set(row, shades);
  return shades;
}
