// The value of a local search over its steps: that of the present state, and the best so far.

import { fill, html, svg, written } from "./dom.js";

const [PLOT_TOP, PLOT_BOTTOM, PLOT_RIGHT, DIGIT] = [14, 40, 22, 7];

export class Plot {
  /** `samples` have `steps`, `value` and `best`. A click calls `jump(place)` of the nearest. */
  constructor(samples, jump) {
    Object.assign(this, { samples, jump });
    /** A strategy that counts no steps is plotted by the states that it yields. */
    this.isCounted = samples.at(-1).steps > 0;
    this.times = samples.map(({ steps }, i) => (this.isCounted ? steps : i));
    const values = samples.flatMap(({ value, best }) => [value, best]).filter(Number.isFinite);
    const [low, high] = values.length ? [Math.min(...values), Math.max(...values)] : [0, 0];
    const slack = (high - low) / 25 || Math.abs(high) / 100 || 1;
    this.range = [low - slack, high + slack];
    const point = (event) => event.buttons === 1 && this.seek(event);
    const listeners = { pointerdown: point, pointermove: point };
    this.canvas = svg("svg", { role: "img", "aria-label": "Value over time", ...listeners });
    this.element = html("div", { class: "plot" }, this.canvas);
  }

  /** Draw it as far as the sample at `place`, with the rest faint. */
  draw(place) {
    const { samples, times } = this;
    const [width, height] = [this.canvas.clientWidth || 400, this.canvas.clientHeight || 280];
    const [[low, high], last] = [this.range, times.at(-1) || 1];
    const levels = ticks(low, high, height / 40).map((level) => [level, brief(level, high - low)]);
    const left = 14 + DIGIT * Math.max(...levels.map(([, text]) => text.length), 1);
    const floor = height - PLOT_BOTTOM;
    const x = (this.x = (time) => left + ((width - left - PLOT_RIGHT) * time) / last);
    const y = (value) => floor - ((floor - PLOT_TOP) * (value - low)) / (high - low);
    const spot = (name, i) =>
      Number.isFinite(samples[i][name]) ? [[x(times[i]), y(samples[i][name])]] : [];
    const curve = (name, count, kind = "") => {
      const points = times.slice(0, count).flatMap((_, i) => spot(name, i));
      return svg("polyline", { class: `${name} ${kind}`, points: points.join(" ") });
    };
    const moments = ticks(0, last, width / 80).filter(Number.isInteger);
    const unit = this.isCounted ? "steps" : "states";
    this.canvas.setAttribute("viewBox", `0 0 ${width} ${height}`);
    fill(
      this.canvas,
      levels.map(([level, text]) => [
        svg("path", { class: "rule", d: `M${left} ${y(level)}H${x(last)}` }),
        svg("text", { class: "level", x: left - 6, y: y(level) }, text),
      ]),
      moments.map((time) => svg("text", { x: x(time), y: floor + 12 }, brief(time, last))),
      svg("text", { x: x(last / 2), y: floor + 28 }, unit),
      svg("path", { class: "now", d: `M${x(times[place])} ${PLOT_TOP}V${floor}` }),
      ["value", "best"].map((name) => [
        curve(name, times.length, "ahead"),
        curve(name, place + 1),
        spot(name, place).map(([cx, cy]) => svg("circle", { class: name, cx, cy, r: 4 })),
      ]),
    );
  }

  seek({ clientX }) {
    const across = clientX - this.canvas.getBoundingClientRect().left;
    const gaps = this.times.map((time) => Math.abs(this.x(time) - across));
    this.jump(gaps.indexOf(Math.min(...gaps)));
  }
}

/** Round numbers from `low` to `high`, at most about `most` of them. */
function ticks(low, high, most) {
  const least = (high - low) / Math.max(most, 1);
  const power = 10 ** Math.floor(Math.log10(least));
  const gap = power * ([1, 2, 5].find((times) => times * power >= least) ?? 10);
  const first = Math.ceil(low / gap);
  return Array.from({ length: Math.floor(high / gap) - first + 1 }, (_, i) => (first + i) * gap);
}

/** A tick's number, with enough digits to tell it from the next on an axis of this `span`. */
function brief(value, span) {
  if (!value) return written(0);
  const digits = Math.max(1, Math.min(Math.ceil(Math.log10(Math.abs(value) / span)) + 2, 15));
  const isExtreme = Math.abs(value) >= 1e15 || Math.abs(value) < 1e-4;
  const notation = isExtreme ? "scientific" : span >= 1e4 ? "compact" : "standard";
  const text = value.toLocaleString("en", { notation, maximumSignificantDigits: digits });
  return text.replace("-", "−");
}
