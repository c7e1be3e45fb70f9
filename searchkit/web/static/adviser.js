// What the computer thinks: its own move in a game, and a hint for the person.

import { button, figures, fill, html, perPlayer } from "../../visual/static/dom.js";
import { isComputers, levelOf } from "./opponent.js";
import { queryOf } from "./value.js";

const THINKING_SECONDS = 1.5;
const HINT_SECONDS = 5;

export class Adviser {
  /** `redraw()` is called when there is a hint to show on the board. */
  constructor(session, redraw) {
    Object.assign(this, { session, redraw, hint: null, asked: null });
    this.note = html("p", { class: "note", "aria-live": "polite" });
    this.thought = html("dl", { class: "figures thought" });
  }

  /** All that it has said is of one position, and goes with that. */
  update(moved) {
    const { value, view } = this.session;
    const level = isComputers(value, view.player) && levelOf(value, view);
    if (!moved && level === this.level) return;
    this.level = level;
    this.hint = this.asked = null;
    fill(this.note);
    fill(this.thought);
    if (level && value.stranded.length > 0) this.offerReply();
    else if (level) this.reply();
    else if (!moved) this.session.work.stop();
  }

  /** The server's advice, false if there is none, and null if it is no longer wanted. */
  async ask(request, title) {
    const asked = (this.asked = {});
    const requests = () => this.asked === asked && [{ ...queryOf(this.session.value), ...request }];
    const answers = await this.session.ask("advice", requests, title);
    return this.asked === asked ? answers && answers[0] : null;
  }

  async reply() {
    const { session, level } = this;
    const { view } = session;
    fill(this.note);
    const advice = await this.ask({ level, seconds: THINKING_SECONDS }, "The computer is thinking");
    if (advice === null) return;
    const isDue = () => session.view === view && this.level;
    const choose = () => (advice && isDue() ? (advice.move ?? undefined) : undefined);
    if (await session.move(choose, { amends: () => true })) this.showThought(advice);
    else if (isDue()) this.offerReply();
  }

  /** It waits after it was stopped, and while its move would put an end to stranded ones. */
  offerReply() {
    fill(
      this.note,
      button("Let the computer move", () => this.reply()),
    );
  }

  async advise() {
    const { session } = this;
    await session.queue;
    const { view } = session;
    if (session.refusals.size > 0) return session.emit("fault", null);
    if (view.over || this.level) return;
    const request = view.levels
      ? { level: view.levels.at(-1), seconds: THINKING_SECONDS }
      : { seconds: HINT_SECONDS };
    const advice = await this.ask(request, "Looking for a hint");
    if (!advice) return;
    this.hint = advice.move;
    const doubt = advice.status === "solved" ? "" : " (a guess: the search did not finish)";
    fill(
      this.note,
      advice.move === null ? advice.headline : `Hint: ${view.phrases[advice.move]}${doubt}`,
    );
    if (view.levels) this.showThought(advice);
    this.redraw();
  }

  showThought({ depth, value, values, line, expanded }) {
    const { players } = this.session.view;
    const side = `value for ${players[0]}`;
    const worth = values ? perPlayer("value", players, values) : { [side]: value };
    fill(this.thought, figures({ depth, ...worth, expanded, "expected line": line?.join(" ") }));
  }
}
