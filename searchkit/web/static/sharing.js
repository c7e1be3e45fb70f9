// Handing a text to the person: as a file, or on the clipboard.

import { fill, html } from "../../visual/static/dom.js";

const NOTE_MILLISECONDS = 2500;

export function download(text, name) {
  const href = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
  html("a", { href, download: name }).click();
  URL.revokeObjectURL(href);
}

/** The element `note` says for a moment `what` has been copied. */
export async function copy(text, what, note) {
  if (!navigator.clipboard)
    throw new Error("a browser copies only from localhost: use Save, or the address bar");
  await navigator.clipboard.writeText(text);
  note.textContent = `The ${what} is copied`;
  setTimeout(() => fill(note), NOTE_MILLISECONDS);
}
