// The pane of an exported page that shows the puzzle's source, to edit and run again.

import { button, fill, html } from "../../visual/static/dom.js";
import { editorIn } from "./editor.js";
import { addressHasCode, kept, linkWith, store, takeLink } from "./edits.js";
import site from "./site.js";

const NAMES = Object.keys(site.files);
const shortName = (name) => name.replace(/^own-\d+\//, "");

class Pane {
  constructor() {
    this.menu = html("select", { "aria-label": "File", change: () => this.open(this.menu.value) });
    this.status = html("p", { class: "code-status" });
    this.note = html("p", { class: "code-note", "aria-live": "polite" });
    this.holder = html("div", { class: "code-editor" });
    this.runner = this.button("Run", () => this.run(), { class: "primary", title: "Ctrl-Enter" });
    this.discarder = this.button("Discard the link's code", () => this.discard());
    this.restorer = this.button("Restore the original", () => this.restore());
    const tools = [
      [html("h2", {}, "Code"), this.menu, this.runner, this.discarder, this.restorer],
      this.button("Download", () => this.download()),
      this.button("Copy link with this code", () => this.copyLink()),
    ];
    this.element = html(
      "section",
      { id: "code", class: "card", "aria-label": "Code", keydown: (event) => this.press(event) },
      html("div", { class: "code-tools" }, tools),
      this.status,
      this.note,
      this.holder,
      html("p", { class: "code-origin" }, origins()),
    );
  }

  /** A button that shows what its `task` returns, or why that failed. */
  button(text, task, attributes) {
    const say = (words) => fill(this.note, words);
    const click = () =>
      Promise.resolve()
        .then(task)
        .then(say, (error) => say(error.message));
    return button(text, click, attributes);
  }

  /** The edits that the pane shows. */
  get edits() {
    return kept.link?.edits ?? kept.draft;
  }

  get text() {
    return this.edits[kept.file] ?? site.files[kept.file];
  }

  /** Code from a link goes above the board, where it cannot be missed. */
  async show() {
    document.querySelector("main")[kept.link ? "before" : "after"](this.element);
    this.editor ??= await editorIn(this.holder, (text) => this.type(text));
    const first = kept.link ? Object.keys(this.edits)[0] : kept.file;
    this.open(NAMES.includes(first) ? first : NAMES[0], kept.line);
  }

  open(name, line) {
    kept.file = name;
    this.editor.show(this.text, line ?? 1);
    this.update();
  }

  type(text) {
    if (text === site.files[kept.file]) delete this.edits[kept.file];
    else this.edits[kept.file] = text;
    fill(this.note);
    this.update();
    store();
  }

  update() {
    const title = (name) => shortName(name) + (name in this.edits ? " (edited)" : "");
    const option = (name) => html("option", { value: name }, title(name));
    fill(this.menu, NAMES.map(option));
    this.menu.value = kept.file;
    this.element.classList.toggle("from-link", Boolean(kept.link));
    this.runner.textContent = kept.link ? "Run the link's code" : "Run";
    this.discarder.hidden = !kept.link;
    this.restorer.hidden = Boolean(kept.link) || !(kept.file in this.edits);
    this.status.textContent = this.state();
  }

  state() {
    const edited = Object.keys(this.edits).map(shortName).join(", ");
    if (kept.link) {
      return (
        `This link brings its own code for ${edited || "no file"}, which has not been run. ` +
        "Read it, and run it only if you trust who sent it."
      );
    }
    if (NAMES.some((name) => kept.draft[name] !== kept.running[name]))
      return "Your changes have not been run yet.";
    return edited
      ? "The board runs your edited code. To pass that on, copy the link here."
      : "The board runs this code. Change it, and press Run.";
  }

  /** The board's keys are not for the pane. Code from a link needs its button. */
  press(event) {
    event.stopPropagation();
    const isRun = event.key === "Enter" && (event.ctrlKey || event.metaKey);
    if (isRun && !kept.link) this.runner.click();
  }

  /** Start the page again, as a served one does when its file is saved. */
  run() {
    const { edits } = this;
    if (kept.link) history.replaceState(null, "", kept.link.address);
    Object.assign(kept, { running: { ...edits }, draft: edits, link: null });
    kept.line = this.editor.line();
    store();
    scrollTo(0, 0);
    location.reload();
  }

  discard() {
    kept.link = null;
    store();
    return this.show();
  }

  restore() {
    if (!confirm(`Give up your edits to ${shortName(kept.file)}?`)) return;
    this.type(site.files[kept.file]);
    this.open(kept.file);
  }

  download() {
    const href = URL.createObjectURL(new Blob([this.text], { type: "text/x-python" }));
    html("a", { href, download: kept.file.split("/").at(-1) }).click();
    URL.revokeObjectURL(href);
  }

  async copyLink() {
    const { edits } = this;
    const link = Object.keys(edits).length > 0 ? await linkWith(edits) : location.href;
    if (!navigator.clipboard) return ["Copy this link: ", html("a", { href: link }, link)];
    await navigator.clipboard.writeText(link);
    return "The link is copied.";
  }
}

function origins() {
  const from = (address) => (URL.canParse(address) ? new URL(address).host : "this site");
  return (
    `Python runs in this browser, with Pyodide from ${from(site.pyodide)}. ` +
    `The editor is Ace, from ${from(site.editor)}.`
  );
}

const pane = new Pane();
const jump = button("Code", () => pane.element.scrollIntoView(), { class: "code-jump" });
document.querySelector("header").append(jump);

// A link that is pasted into this tab changes only the hash. This listener comes before the page's.
window.addEventListener("popstate", (event) => {
  if (!addressHasCode()) return;
  event.stopImmediatePropagation();
  location.reload();
});

try {
  if (addressHasCode()) {
    Object.assign(kept, { link: await takeLink(), line: null });
    store();
  }
} catch {
  fill(pane.note, "The code in the link is damaged, and may have been cut short. It was left out.");
}
await pane.show();
if (pane.note.textContent) pane.element.scrollIntoView();
