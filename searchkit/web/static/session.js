// The position on the board and the work in progress on it. It tells the views by events.

import { Snapshots } from "../../visual/static/snapshots.js";
import { job, position } from "./api.js";

export class Session extends EventTarget {
  constructor() {
    super();
    this.query = null;
    this.view = null;
    this.queue = Promise.resolve();
    this.work = null;
  }

  emit(type, detail) {
    this.dispatchEvent(new CustomEvent(type, { detail }));
  }

  on(type, listener) {
    this.addEventListener(type, (event) => listener(event.detail));
  }

  /**
   * Go to the position that `edit(query)` returns, after the changes that were asked for before.
   * If the server refuses it, or `edit` returns nothing, all stays as it was and this gives false.
   */
  change(edit) {
    this.queue = this.queue
      .then(async () => {
        const query = edit(this.query);
        if (!query) return false;
        this.cancel();
        const view = await position(query);
        const fresh = query.source !== this.query?.source;
        this.cancel();
        this.query = query;
        this.view = { ...view, picture: new Snapshots(view.album).picture(0) };
        this.emit("position", { fresh });
        return true;
      })
      .catch((error) => this.fail(error));
    return this.queue;
  }

  /** Make the move that `choose()` picks when its turn comes, if it picks one. */
  move(choose) {
    return this.change((query) => {
      const move = choose();
      return move !== undefined && { ...query, moves: [...query.moves, move] };
    });
  }

  /** Run a job for each of `requests`, in place of any that run. Gives false if that fails. */
  async ask(route, requests, title) {
    await this.queue;
    this.cancel();
    const work = (this.work = new AbortController());
    const progress = requests.map(() => null);
    this.emit("busy", { title, progress });
    const report = (i) => (stats) => {
      progress[i] = stats;
      if (this.work === work) this.emit("busy", { title, progress });
    };
    try {
      return await Promise.all(
        requests.map((request, i) =>
          job(route, { ...this.query, ...request }, work.signal, report(i)),
        ),
      );
    } catch (error) {
      if (work.signal.aborted) return false;
      work.abort();
      return this.fail(error);
    } finally {
      if (this.work === work) this.finish();
    }
  }

  cancel() {
    this.work?.abort();
    this.finish();
  }

  finish() {
    this.work = null;
    this.emit("idle");
  }

  fail(error) {
    this.emit("fault", error.message);
    return false;
  }
}
