// Plays one recording, or two side by side, under one set of controls.

import { fill, html } from "./dom.js";
import { comparison } from "./effort.js";
import { LocalPane, SearchPane, SolutionPane } from "./panes.js";
import { Transport } from "./transport.js";

export class Replay {
  constructor() {
    this.panes = [];
    this.stage = html("div", { class: "panes" });
    this.transport = new Transport((step, seconds) => {
      this.stage.style.setProperty("--slide", `${seconds}s`);
      for (const pane of this.panes) pane.show(step);
    });
    this.element = html("div", { class: "replay" }, this.stage, this.transport.element);
    this.comparison = null;
    window.addEventListener("resize", () => this.transport.render());
  }

  /** Play the "search" or the "solution" of each recording. */
  open(recordings, view) {
    const jump = (step) => this.transport.seek(step);
    this.panes = recordings.map((recording) => {
      if (recording.local) return new LocalPane(recording, jump, view);
      if (view === "search") return new SearchPane(recording, jump, recordings.length > 1 ? 3 : 7);
      return new SolutionPane(recording, () => this.restart());
    });
    fill(
      this.stage,
      this.panes.map((pane) => pane.element),
    );
    this.stage.dataset.count = recordings.length;
    this.comparison?.remove();
    if (recordings.length > 1 && recordings.every(({ game }) => game)) {
      this.stage.before((this.comparison = comparison(recordings)));
    }
    this.restart();
  }

  restart() {
    this.transport.load(Math.max(...this.panes.map((pane) => pane.steps)));
    if (!matchMedia("(prefers-reduced-motion: reduce)").matches) this.transport.play();
  }

  close() {
    this.transport.pause();
    this.panes = [];
    fill(this.stage);
    this.comparison?.remove();
  }
}
