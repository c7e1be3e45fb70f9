// The text of one file at a time, in the Ace editor.

import { html } from "../../visual/static/dom.js";
import site from "./site.js";

/**
 * An editor in `holder`, which calls `changed(text)` when the person types. Where Ace cannot be
 * loaded, as on a network that blocks its address, it is a plain box.
 */
export async function editorIn(holder, changed) {
  try {
    for (const name of ["ace", "mode-python"]) await load(`${site.editor}${name}.js`);
    return withAce(holder, changed);
  } catch {
    return withBox(holder, changed);
  }
}

function load(src) {
  return new Promise((load, error) => document.head.append(html("script", { src, load, error })));
}

function withAce(holder, changed) {
  const editor = window.ace.edit(holder, {
    enableKeyboardAccessibility: true,
    showPrintMargin: false,
    textInputAriaLabel: "Python source",
  });
  editor.on("change", () => changed(editor.getValue()));
  return {
    line: () => editor.getCursorPosition().row + 1,
    show(text, line) {
      editor.setSession(window.ace.createEditSession(text, "ace/mode/python"));
      editor.setOption("wrap", true); // So that no code in a link lies out of sight.
      editor.resize(true);
      editor.gotoLine(line, 0, false);
    },
  };
}

function withBox(holder, changed) {
  const input = () => changed(box.value);
  const box = html("textarea", { "aria-label": "Python source", spellcheck: "false", input });
  holder.append(box);
  return { line: () => 1, show: (text) => (box.value = text) };
}
