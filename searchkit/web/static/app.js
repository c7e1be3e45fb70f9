// The entry point of the served page, which joins the panels to the stage.

import { fill, html } from "../../visual/static/dom.js";
import { linkTo } from "./address.js";
import { contents, edition } from "./api.js";
import { Chooser } from "./chooser.js";
import { replaced } from "./keeping.js";
import { Notices } from "./notices.js";
import { Opponent } from "./opponent.js";
import { Play } from "./play.js";
import { Session } from "./session.js";
import { Setup } from "./setup.js";
import { addressOf, blank, stateAt } from "./value.js";
import { Viewer } from "./viewer.js";

const WATCH_MILLISECONDS = 1000;

const part = (id) => document.getElementById(id);
const session = new Session();
const notices = new Notices(session, {
  fault: part("fault"),
  warnings: part("warnings"),
  busy: part("busy"),
});

class App {
  constructor(offer) {
    this.offer = offer;
    this.play = new Play(session);
    this.viewer = new Viewer(session, this.play.element, (text) =>
      session.change(() => replaced(session, this.puzzle, { text })),
    );
    part("title").after(this.viewer.views.element);
    part("stage").append(this.play.element, this.viewer.element);
    const link = ({ name, title }) => [name, html("a", { href: addressOf(blank(name)) }, title)];
    this.links = new Map(offer.puzzles.map(link));
    fill(part("puzzles"), [...this.links.values()]);
    session.on("change", ({ moved }) => this.update(moved));
    session.on("pending", (count) => part("stage").setAttribute("aria-busy", count > 0));
    window.addEventListener("popstate", () => this.arrive());
    this.arrive();
  }

  /** Show what the history holds for this entry, or else what the address does. */
  async arrive() {
    const { puzzles } = this.offer;
    const isHeld = history.state?.scene !== undefined;
    const { state, complaint } = isHeld ? { state: history.state } : linked(puzzles[0].name);
    const puzzle = puzzles.find(({ name }) => name === state.value.puzzle) ?? puzzles[0];
    const isKnown = puzzle.name === state.value.puzzle;
    if (puzzle !== this.puzzle) this.furnish(puzzle);
    const opened = session.open(isKnown ? state : { value: blank(puzzle.name) });
    this.viewer.show();
    await opened;
    if (complaint) notices.alert(complaint);
    else if (!isKnown && state.value.puzzle)
      notices.alert(`there is no puzzle ${state.value.puzzle} here`);
    if (session.scene && session.scene === state.scene) this.viewer.resume(this.chooser);
  }

  furnish(puzzle) {
    this.puzzle = puzzle;
    for (const [name, link] of this.links) link.setAttribute("aria-current", name === puzzle.name);
    part("puzzles").scrollLeft = this.links.get(puzzle.name).offsetLeft - innerWidth / 3;
    document.title = `${puzzle.title} · searchkit`;
    part("title").textContent = puzzle.title;
    part("description").textContent = puzzle.summary;
    notices.attend(puzzle, (option, text) => this.setup.files.choose(option, text));
    this.setup = new Setup(session, puzzle, this.offer.limits, () => this.viewer.file);
    this.chooser = this.opponent = null;
    this.play.reset();
    fill(part("panels"), this.setup.element);
  }

  update(moved) {
    const { value, view } = session;
    if (view && !this.chooser) {
      this.chooser = new Chooser(session, this.puzzle, this.offer, (...how) => this.search(...how));
      this.opponent = view.players?.length > 1 ? new Opponent(session) : null;
      // The setup comes last, as it grows and shrinks, and would move a button from under a click.
      part("panels").prepend(this.opponent?.element ?? "", this.chooser.element);
    }
    this.links.get(value.puzzle).href = linkTo(value) ?? addressOf(blank(value.puzzle));
    part("description").textContent = notices.worded(view?.description || this.puzzle.summary);
    this.viewer.update(moved);
    this.setup.update();
    if (!view) return;
    for (const panel of [this.chooser, this.opponent]) panel?.update();
    this.play.update(moved);
    if (moved && this.source && value.source !== this.source) reveal();
    this.source = value.source;
  }

  async search(view, all) {
    await session.queue;
    notices.alert();
    if (await this.viewer.search(this.chooser, { view, all, step: 0 })) reveal();
  }
}

/** The state that the address holds; if that is damaged, the example of the puzzle `usual`. */
function linked(usual) {
  try {
    return { state: stateAt(location.hash) };
  } catch {
    return {
      state: { value: blank(usual) },
      complaint: "the link is damaged, and may have been cut short",
    };
  }
}

/** Bring the stage into sight, as on a phone the controls lie below it. */
function reveal() {
  if (part("stage").getBoundingClientRect().top < 0) part("stage").scrollIntoView();
}

/** Start again when the puzzle's file has changed. The address keeps what was on the page. */
async function watch(known) {
  const now = await edition().catch(() => known);
  if (now === known) setTimeout(watch, WATCH_MILLISECONDS, known);
  else location.reload();
}

try {
  const known = await edition();
  if (known) watch(known);
  new App(await session.work.run("Loading the puzzle", contents));
} catch (error) {
  notices.alert(error.name === "AbortError" ? "loading was stopped" : error.message);
}
