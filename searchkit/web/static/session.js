// The one value on the page, and its history. Changes go one at a time, and are told by events.

import { Address } from "./address.js";
import { job } from "./api.js";
import { isComputers, seated } from "./opponent.js";
import { alike, allMoves, isRead, queryOf, withMoves } from "./value.js";
import { lookUp } from "./view.js";
import { Work } from "./work.js";

const MOST_UNDOS = 200;

export class Session extends EventTarget {
  constructor() {
    super();
    this.value = null;
    /** What the server says of the value's position; null if it refuses that. */
    this.view = null;
    /** The search that is being watched, as `addressOf` has it; null while the board is shown. */
    this.scene = null;
    /**
     * The earlier states, each a `value` and whether it `arrivedWhole`. One that a move was made
     * from holds only the number of its moves, or a long game would be slow to store.
     */
    this.past = [];
    /** Whether its moves and edits came at once, so that `past` has none of the steps between. */
    this.arrivedWhole = false;
    /** For each field whose text was refused, the reason. The value does not hold that text. */
    this.refusals = new Map();
    /** The readings of an input that was refused as ambiguous: an option, its value and a meaning. */
    this.choices = [];
    this.address = new Address();
    this.queue = Promise.resolve();
    this.pending = 0;
    /** What tells the changes of one `open` from those of the next. */
    this.visit = null;
    this.work = new Work((state) => this.emit("work", state));
  }

  emit(type, detail) {
    this.dispatchEvent(new CustomEvent(type, { detail }));
  }

  on(type, listener) {
    this.addEventListener(type, (event) => listener(event.detail));
  }

  /** Take up a state from the browser's history or from a link, in place of all that is under way. */
  open({ value, scene = null, past = [], arrivedWhole = true }) {
    this.visit = {};
    this.work.stop();
    this.address.forget();
    this.refusals.clear();
    Object.assign(this, { value, scene, past, arrivedWhole, view: null });
    return this.enqueue(async () => {
      try {
        this.take({ scene, past, arrivedWhole, ...(await this.resolve(value)) }, false);
      } catch (error) {
        this.emit("change", { moved: true });
        throw error;
      }
    });
  }

  /**
   * Go to the value that `edit(value)` returns, after the changes that were asked for before.
   * If it returns nothing, or the server refuses it, all stays as it was and this gives false.
   *
   * `field` names the control that is to bear a refusal. A change that `amends` the one before is
   * undone with it. One that `mustShow` is dropped if the picture stays the same, and one
   * that `isMove` if the server says why that cannot be made.
   */
  change(edit, { field, amends = () => false, mustShow = false, isMove = false } = {}) {
    return this.enqueue(async () => {
      const wanted = edit(this.value);
      if (!wanted) return false;
      const next = await this.resolve(wanted);
      if (mustShow && alike(next.view.album, this.view.album))
        return amends() ? false : this.say("that tool changes nothing there");
      if (isMove && next.view.refusal) return this.say(next.view.refusal);
      const isAnother = wanted.source !== this.value.source;
      if (isAnother && isRead(wanted.source)) next.value = seated(next.value, next.view);
      const isNew = !amends() && !alike(next.value, this.value);
      // A refused input may be long, so it stays until another takes its place.
      const isOutdated = (name) => isNew && next.view !== this.view && name !== "input";
      for (const name of this.refusals.keys()) {
        if (isAnother || name === field || isOutdated(name)) this.refusals.delete(name);
      }
      const { arrivedWhole } = this;
      const value = isMove ? withMovesCounted(this.value) : this.value;
      const past = isNew ? [...this.past, { value, arrivedWhole }].slice(-MOST_UNDOS) : this.past;
      this.take({ past, arrivedWhole: !isNew && arrivedWhole, ...next }, isNew);
      return true;
    }, field);
  }

  /**
   * Make the move that `choose()` picks when its turn comes, if it picks one: a place among the
   * actions, or input for a `Playable` puzzle.
   */
  move(choose, how) {
    const edit = (value) => {
      const move = choose();
      if (move === undefined) return null;
      const { actions } = this.view;
      const label = Array.isArray(move) ? null : actions[move];
      const isUnique = label !== null && actions.indexOf(label) === actions.lastIndexOf(label);
      return withMoves(value, [...value.moves, isUnique ? label : move]);
    };
    return this.change(edit, { ...how, isMove: true });
  }

  /** Tell the person why their input did nothing, or what to do next. */
  say(words) {
    this.emit("say", words);
    return false;
  }

  /** The state that Undo leads to, if there is one. */
  earlier() {
    const { value, view, past } = this;
    if (this.arrivedWhole && view) {
      const less = (lesser) => ({ value: lesser, past, arrivedWhole: true });
      const turn = value.moves.findLastIndex((_, i) => !isComputers(value, view.turns[i]));
      if (turn >= 0) return less(withMoves(value, value.moves.slice(0, turn)));
      if (value.edits.length > 0) return less({ ...value, edits: value.edits.slice(0, -1) });
    }
    if (past.length === 0) return null;
    const { value: last, arrivedWhole } = past.at(-1);
    const moves = Array.isArray(last.moves) ? last.moves : allMoves(value).slice(0, last.moves);
    return { value: { ...last, moves }, arrivedWhole, past: past.slice(0, -1) };
  }

  undo() {
    return this.enqueue(async () => {
      const state = this.earlier();
      if (!state) return this.refusals.size > 0 ? this.discard() : this.say("nothing to undo");
      const next = await this.resolve(state.value);
      this.refusals.clear();
      this.take({ ...state, ...next }, true);
    });
  }

  /** Note which search is being watched. Another view `isNew` in the history, and a step is not. */
  watch(scene, { isNew = false, isPassing = false } = {}) {
    this.scene = scene;
    this.address[isPassing ? "writeSoon" : "write"](this.state, isNew);
  }

  /** All that an entry of the browser's history holds. */
  get state() {
    const { value, scene, past, arrivedWhole } = this;
    return { value, scene, past, arrivedWhole };
  }

  /** Let the fields that were refused show the value again. */
  discard() {
    this.refusals.clear();
    this.emit("change", { moved: false });
  }

  /** Run a job for each request that `requests()` gives, in place of any that run; or give false. */
  async ask(route, requests, title) {
    await this.track(this.queue);
    const wanted = this.view && requests();
    if (!wanted) return false;
    const ask = (signal, report) =>
      Promise.all(
        wanted.map((request, i) => job(route, request, signal, (stats) => report(stats, i))),
      );
    return this.track(this.work.run(title, ask).catch((error) => this.fail(error)));
  }

  /** Show an error. With a `field`, it stays until that is put right. */
  fail(error, field) {
    const isStop = error.name === "AbortError";
    if (field && !isStop) this.refusals.set(field, error.message);
    if (field === "input" || !this.view) this.choices = error.choices ?? [];
    if (field) this.emit("change", { moved: false });
    if (!isStop) this.emit("fault", field ? null : error.message);
    return false;
  }

  enqueue(task, field) {
    const { visit } = this;
    this.queue = this.queue
      .then(() => visit === this.visit && task())
      .catch((error) => visit === this.visit && this.fail(error, field));
    return this.track(this.queue);
  }

  /** Count `promise` among the things that are "pending" until it has settled. */
  track(promise) {
    this.emit("pending", ++this.pending);
    return promise.finally(() => this.emit("pending", --this.pending));
  }

  async resolve(value) {
    const asked = (each) => queryOf({ ...each, moves: allMoves(each) });
    if (this.view && alike(asked(value), asked(this.value))) return { value, view: this.view };
    return this.work.run("Setting up the board", (signal, report) => lookUp(value, signal, report));
  }

  /** A search belongs to its position, so another position is shown on the board. */
  take({ value, view, scene, past, arrivedWhole }, isNew) {
    const moved = view !== this.view;
    if (moved) this.work.stop();
    this.scene = scene ?? (moved ? null : this.scene);
    Object.assign(this, { value, view, past, arrivedWhole });
    this.address.write(this.state, isNew);
    this.emit("change", { moved });
  }
}

function withMovesCounted(value) {
  return value.stranded.length > 0 ? value : { ...value, moves: value.moves.length };
}
