// A person's edits to the site's files, as texts by file name: kept for the tab, and put in links.

import site from "./site.js";

const KEY = `searchkit ${new URL(".", import.meta.url).pathname}`;
const IN_ADDRESS = /&code=(.*)$/s;

/**
 * Only what is `running` is ever run. `draft` is what the person has typed. `link` has the `edits`
 * that came in a link and its `address`, until the person runs or discards them.
 */
export const kept = { running: {}, draft: {}, link: null, file: null, line: null, ...stored() };

function stored() {
  try {
    return JSON.parse(sessionStorage.getItem(KEY));
  } catch {
    return null; // In a frame, a browser may forbid storage. The puzzle is still there to play.
  }
}

export function store() {
  sessionStorage.setItem(KEY, JSON.stringify(kept));
}

export function addressHasCode() {
  return IN_ADDRESS.test(location.hash);
}

/** The code in the address, which is at once left as the rest of the page knows it. May throw. */
export async function takeLink() {
  const [, code] = IN_ADDRESS.exec(location.hash);
  const address = location.hash.replace(IN_ADDRESS, "");
  history.replaceState(null, "", address);
  const bytes = Uint8Array.from(atob(decodeURIComponent(code)), (each) => each.charCodeAt(0));
  const edits = await through(new DecompressionStream("deflate"), bytes).json();
  for (const [name, text] of Object.entries(edits)) {
    if (!Object.hasOwn(site.files, name) || typeof text !== "string") throw new TypeError(name);
  }
  return { edits: { ...edits }, address };
}

/** The present address, with `edits` in it. */
export async function linkWith(edits) {
  const packed = through(new CompressionStream("deflate"), JSON.stringify(edits));
  const bytes = new Uint8Array(await packed.arrayBuffer());
  const code = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return new URL(`${location.hash || "#"}&code=${encodeURIComponent(code)}`, location).href;
}

function through(stream, data) {
  return new Response(new Blob([data]).stream().pipeThrough(stream));
}
