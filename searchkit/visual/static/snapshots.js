// Unpacks the pictures that snapshots.py packs.
// A picture is rows of cells, a text, a sketch, or a diagram with the node that it is `at`.

export class Snapshots {
  constructor({ palette, first, pictures, axes, diagram, sketch }) {
    this.axes = axes;
    this.diagram = diagram;
    this.sketch = sketch;
    this.palette = palette.map(([text, kind, marked]) => ({ text, kind, marked }));
    this.first = this.rows(first);
    this.packed = pictures;
    this.places = new Map();
  }

  rows(numbers) {
    return numbers.map((row) => row.map((number) => this.palette[number]));
  }

  picture(number) {
    const packed = this.packed[number];
    if (this.sketch) return { ...this.sketch, ...packed };
    const at = this.diagram?.names.indexOf(packed) ?? -1;
    if (at >= 0) return { diagram: this.diagram, at };
    if (typeof packed === "string") return packed;
    if (packed.rows) return this.rows(packed.rows);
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
    if (!this.places.has(number)) {
      const picture = this.picture(number);
      this.places.set(number, picture.diagram ? [picture.at, 0] : find(picture, "agent"));
    }
    return this.places.get(number);
  }
}

const kindsByRow = new WeakMap();

/** The first cell of a kind, as [row, column]; or null. */
export function find(picture, kind) {
  if (!Array.isArray(picture)) return null;
  for (const [r, row] of picture.entries()) {
    if (!kindsByRow.has(row)) kindsByRow.set(row, new Set(row.map((cell) => cell.kind)));
    if (kindsByRow.get(row).has(kind)) return [r, row.findIndex((cell) => cell.kind === kind)];
  }
  return null;
}
