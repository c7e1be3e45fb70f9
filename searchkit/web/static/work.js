// The one piece of work that the server is doing for the page, which a person can see and stop.

export class Work {
  /** `show(state)` is given its title and progress whenever those change, and null at its end. */
  constructor(show) {
    this.show = show;
    this.running = null;
  }

  /** Do `task(signal, report)` in place of any other. `report(stats, i)` is for its i-th job. */
  async run(title, task) {
    this.stop();
    const running = (this.running = new AbortController());
    const progress = [];
    const report = (stats, i = 0) => {
      progress[i] = stats;
      if (this.running === running) this.show({ title, progress });
    };
    this.show({ title, progress });
    try {
      const answer = await task(running.signal, report);
      running.signal.throwIfAborted();
      return answer;
    } finally {
      if (this.running === running) this.stop();
    }
  }

  stop() {
    this.running?.abort();
    this.running = null;
    this.show(null);
  }
}
