// Keeps the session in the browser's history: the value in the address, and the rest beside it.

import { addressOf, blank } from "./value.js";

const LONGEST_ADDRESS = 200_000;
// A browser refuses a page that writes 100 times in ten seconds, as a held key would make it.
const [QUICK_WRITES, PERIOD, PAUSE] = [50, 10_000, 250];

export class Address {
  constructor() {
    this.writes = [];
    this.waiting = null;
  }

  /** Write `state` as a new entry of the history, or over the present one. */
  write(state, isNew) {
    this.writeSoon(state, isNew);
    this.writes = this.writes.filter((time) => time > performance.now() - PERIOD);
    if (this.writes.length < QUICK_WRITES) this.flush();
  }

  /** The same after a pause, in which a later state may take its place. */
  writeSoon(state, isNew) {
    const timer = this.waiting?.timer ?? setTimeout(() => this.flush(), PAUSE);
    this.waiting = { state, isNew: isNew || Boolean(this.waiting?.isNew), timer };
  }

  flush() {
    const { state, isNew } = this.waiting;
    this.forget();
    this.writes.push(performance.now());
    const address = linkTo(state.value, state.scene) ?? addressOf(blank(state.value.puzzle));
    history[isNew ? "pushState" : "replaceState"](state, "", address);
  }

  /** Drop what still waits to be written. */
  forget() {
    clearTimeout(this.waiting?.timer);
    this.waiting = null;
  }
}

/** The address of `value`; null if that is too long, when only the history holds it. */
export function linkTo(value, scene) {
  const address = addressOf(value, scene);
  return address.length <= LONGEST_ADDRESS ? address : null;
}
