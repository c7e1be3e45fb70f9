// Unpacks the pictures that snapshots.py packs.
// A picture is rows of cells, a text, a sketch, or a diagram with the node that it is `at`.

const FIRST_CHARACTER = "0".charCodeAt(0);
const PARTS = ["text", "kind", "marked", "colour"];

let latest = { palette: [], numbers: [], first: [] };

export class Snapshots {
  constructor({ palette, first, pictures, axes, diagram, sketch }) {
    this.axes = axes;
    this.diagram = diagram;
    this.sketch = sketch;
    this.palette = palette.map(([text, kind, marked, colour]) => ({ text, kind, marked, colour }));
    this.first = this.firstRows(first);
    this.packed = pictures;
    this.places = new Map();
  }

  /** A large map mostly comes again, so rows that are as they last were keep their drawings. */
  firstRows(numbers) {
    const { palette } = this;
    const isKept = (cell, i) => !palette[i] || PARTS.every((key) => cell[key] === palette[i][key]);
    const agree = numbers.length === latest.numbers.length && latest.palette.every(isKept);
    const first = numbers.map((row, r) =>
      agree && row === latest.numbers[r] ? latest.first[r] : this.cells(row),
    );
    latest = { palette, numbers, first };
    return first;
  }

  cells(row) {
    const [cells, isText] = [new Array(row.length), typeof row === "string"];
    for (let c = 0; c < row.length; c++)
      cells[c] = this.palette[isText ? row.charCodeAt(c) - FIRST_CHARACTER : row[c]];
    return cells;
  }

  picture(number) {
    const packed = this.packed[number];
    if (this.sketch) return { ...this.sketch, ...packed };
    const at = this.diagram?.names.indexOf(packed) ?? -1;
    if (at >= 0) return { diagram: this.diagram, at };
    if (typeof packed === "string") return packed;
    if (packed.rows) return packed.rows.map((row) => this.cells(row));
    const rows = [...this.first];
    for (let i = 0; i < packed.length; i += 3) {
      const [r, c, code] = packed.slice(i, i + 3);
      if (rows[r] === this.first[r]) rows[r] = [...rows[r]];
      rows[r][c] = this.palette[code];
    }
    return rows;
  }

  /** Where the agent stands in a picture, as [row, column]; or null. A diagram is one column. */
  place(number) {
    if (!this.places.has(number)) this.places.set(number, this.locate(number));
    return this.places.get(number);
  }

  /** An agent that has moved is among the changes, which spares unpacking a large map. */
  locate(number) {
    const changes = Array.isArray(this.packed[number]) ? this.packed[number] : [];
    for (let i = 0; i < changes.length; i += 3)
      if (this.palette[changes[i + 2]].kind === "agent") return changes.slice(i, i + 2);
    const picture = this.picture(number);
    return picture.diagram ? [picture.at, 0] : find(picture, "agent");
  }
}

const columnsByRow = new WeakMap();

/** The first cell of a kind, as [row, column]; or null. */
export function find(picture, kind) {
  if (!Array.isArray(picture)) return null;
  for (const [r, row] of picture.entries()) {
    if (!columnsByRow.has(row)) columnsByRow.set(row, {});
    const c = (columnsByRow.get(row)[kind] ??= row.findIndex((cell) => cell.kind === kind));
    if (c >= 0) return [r, c];
  }
  return null;
}
