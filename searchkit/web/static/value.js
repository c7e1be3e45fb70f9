// All that is on the page, as one value that never changes and that an address can hold.

/**
 * `source` is {} for the example, or has a `seed`, a `text`, or a `file` in Base64 with its `name`.
 * `options` go to its maker. Each of `edits` is [brush, row, column], or options that changed later.
 * `stated` names those of the options that came from a game's record, and not from the person.
 * `aside` holds what they set for dealing or for reading, while the source is of another kind.
 *
 * `moves` are labels, places among the actions where labels are alike, or input to a `Playable`.
 * If the last ones do not fit the board, the whole list is kept as `stranded`, to be tried again.
 */
export function blank(puzzle) {
  const instance = { source: {}, options: {}, stated: [], aside: {}, edits: [] };
  const settings = { players: {}, first: {}, second: {}, limit: {} };
  return { puzzle, ...instance, moves: [], stranded: [], ...settings };
}

/** The same settings, for another instance. */
export function withSource(value, source, options = {}) {
  return withMoves({ ...value, source, options, stated: [], edits: [] }, []);
}

export function withMoves(value, moves) {
  return { ...value, moves, stranded: [] };
}

/** The moves that were made, whether or not they fit the board. */
export function allMoves({ moves, stranded }) {
  return stranded.length > 0 ? stranded : moves;
}

/** The same board and moves under another option. `view` says which can change after an edit. */
export function withOption(value, view, name, text) {
  if (!(name in (view?.options ?? {}))) {
    const stated = value.stated.filter((other) => other !== name);
    return { ...value, options: updated(value.options, name, text), stated };
  }
  const last = value.edits.at(-1);
  const [before, options] =
    last && !Array.isArray(last) ? [value.edits.slice(0, -1), last] : [value.edits];
  return { ...value, edits: [...before, { ...options, [name]: text }] };
}

/** Each option as it was last set. */
export function chosenOptions({ options, edits }) {
  return Object.assign({}, options, ...edits.filter((edit) => !Array.isArray(edit)));
}

/** A copy of `texts`, in which an empty text stands for the default. */
export function updated(texts, name, text) {
  return only({ ...texts, [name]: text }, () => true);
}

/** Those of `texts` that are not empty, and whose names are `wanted`. */
export function only(texts, wanted) {
  return Object.fromEntries(Object.entries(texts).filter(([name, text]) => text && wanted(name)));
}

/** The class method that makes an instance from `source`. */
export function makerOf(source) {
  if ("file" in source) return "load";
  return "text" in source ? "parse" : "seed" in source ? "random" : "example";
}

/** Whether `source` is something that a person typed or loaded. */
export function isRead(source) {
  return "text" in source || "file" in source;
}

/** The position, as the server is asked for it. */
export function queryOf({ puzzle, source: { seed, text, file }, options, kept, edits, moves }) {
  return { puzzle, seed, text, file, options, kept, edits, moves };
}

export function alike(one, other) {
  return one === other || JSON.stringify(one) === JSON.stringify(other);
}

/**
 * A `scene` is the search that is being watched: its `view`, its `step`, and whether it is for
 * `all` solutions. With none, the board is shown.
 */
export function addressOf(value, scene = null) {
  const usual = blank(value.puzzle);
  const parts = Object.keys(usual).filter((key) => !alike(value[key], usual[key]));
  const query = new URLSearchParams(parts.map((key) => [key, JSON.stringify(value[key])]));
  for (const [key, part] of Object.entries(scene ?? {})) if (part) query.set(key, part);
  return `#${encodeURIComponent(value.puzzle)}${query.size ? "?" : ""}${query}`;
}

/** The value and the scene that an address holds. Throws if that is damaged. */
export function stateAt(address) {
  const [, name, query] = /^#?([^?]*)\??(.*)$/s.exec(address);
  const { view, all, step = "0", ...parts } = Object.fromEntries(new URLSearchParams(query));
  const value = blank(decodeURIComponent(name));
  for (const [key, text] of Object.entries(parts)) {
    const part = JSON.parse(text);
    if (part?.constructor !== value[key]?.constructor) throw new TypeError(key);
    value[key] = part;
  }
  if (![undefined, "search", "solution"].includes(view)) throw new TypeError("view");
  if (!/^\d+$/.test(step)) throw new TypeError("step");
  return { value, scene: view ? { view, all: all === "true", step: Number(step) } : null };
}
