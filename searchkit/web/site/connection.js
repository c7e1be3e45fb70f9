// The way to the handlers on an exported page: messages, to workers that run Python.

import { kept } from "./edits.js";
import site from "./site.js";

/** How long work that is no longer wanted has to end by itself, which saves starting Python anew. */
const GRACE_MILLISECONDS = 2000;
const LOADING = { stage: "Loading Python", done: null };

/** A worker that takes one request at a time, and is replaced if it has to be ended. */
class Python {
  constructor() {
    this.queue = Promise.resolve();
    this.started = null;
  }

  /** Settles, with an `error` if there was one, when the worker can take a request. */
  start() {
    if (this.started) return this.started;
    this.worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    this.isReady = false;
    this.started = this.exchange({ files: { ...site.files, ...kept.running } });
    return this.started.finally(() => (this.isReady = true));
  }

  ask(route, query, signal, report) {
    const turn = this.queue.then(() => !signal?.aborted && this.run(route, query, signal, report));
    this.queue = turn;
    return new Promise((resolve, reject) => {
      signal?.addEventListener("abort", () => reject(signal.reason));
      turn.then(resolve);
    });
  }

  async run(route, query, signal, report) {
    const starting = this.start();
    if (!this.isReady) report(LOADING);
    const started = await starting;
    if (started.error || signal?.aborted) return started;
    const reply = this.exchange({ route, body: JSON.stringify(query) }, report);
    const { receive } = this;
    const end = () => receive === this.receive && receive({ error: "stopped", isFatal: true });
    signal?.addEventListener("abort", () => setTimeout(end, GRACE_MILLISECONDS));
    if ((await reply).isFatal) this.start();
    return reply;
  }

  /** Send a message, and wait for the first one back that is no report of progress. */
  exchange(message, report) {
    const { worker } = this;
    return new Promise((resolve) => {
      this.receive = (reply) => {
        if (reply.progress) return report(reply.progress);
        this.receive = worker.onmessage = worker.onerror = null;
        if (reply.isFatal) {
          worker.terminate();
          this.started = null;
        }
        resolve(reply);
      };
      worker.onmessage = ({ data }) => this.receive(JSON.parse(data));
      worker.onerror = () => this.receive({ error: "the worker has failed", isFatal: true });
      worker.postMessage(message);
    });
  }
}

// Searches have their own, so that the board still answers during one, and after Stop.
const [boards, searches] = [new Python(), new Python()];

/** The reply to a request. `report(progress)` is called for each message that comes before it. */
export async function send(route, query, signal, report) {
  if (route === "edition") return { edition: null };
  if (route === "search" || route === "advice") return searches.ask(route, query, signal, report);
  const reply = await boards.ask(route, query, signal, report);
  if (route === "position") searches.start();
  return reply;
}
