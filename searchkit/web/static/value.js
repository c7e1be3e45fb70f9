// All that is on the page, as one value that never changes and that an address can hold.

/**
 * `source` is {} for the example, or has a `seed`, a `text`, or a `file` in Base64 with its `name`.
 * `options` go to its maker. Each of `edits` is [brush, row, column], or options that changed later.
 * `moves` are labels, or places among the actions where labels are alike.
 */
export function blank(puzzle) {
  const settings = { players: {}, first: {}, second: {}, limit: {} };
  return { puzzle, source: {}, options: {}, edits: [], moves: [], ...settings };
}

/** The same settings, for another instance. */
export function withSource(value, source, options = {}) {
  return { ...value, source, options, edits: [], moves: [] };
}

/** The same board and moves under another option. `view` says which can change after an edit. */
export function withOption(value, view, name, text) {
  if (!(name in (view?.options ?? {})))
    return { ...value, options: updated(value.options, name, text) };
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
  return Object.fromEntries(Object.entries({ ...texts, [name]: text }).filter(([, each]) => each));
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
export function queryOf({ puzzle, source: { seed, text, file }, options, edits, moves }) {
  return { puzzle, seed, text, file, options, edits, moves };
}

export function alike(one, other) {
  return one === other || JSON.stringify(one) === JSON.stringify(other);
}

export function addressOf(value) {
  const usual = blank(value.puzzle);
  const parts = Object.keys(usual).filter((key) => !alike(value[key], usual[key]));
  const query = new URLSearchParams(parts.map((key) => [key, JSON.stringify(value[key])]));
  return `#${encodeURIComponent(value.puzzle)}${parts.length ? "?" : ""}${query}`;
}

/** The value that an address holds. Throws if that is damaged. */
export function valueAt(address) {
  const [, name, query] = /^#?([^?]*)\??(.*)$/s.exec(address);
  const value = blank(decodeURIComponent(name));
  for (const [key, text] of new URLSearchParams(query)) {
    const part = JSON.parse(text);
    if (part?.constructor !== value[key]?.constructor) throw new TypeError(key);
    value[key] = part;
  }
  return value;
}
