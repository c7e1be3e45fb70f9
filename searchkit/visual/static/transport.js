// Play, pause, step, scrub and speed.

import { button, fill, html, isTyping, svg, written } from "./dom.js";

const SPEEDS = [1, 2, 3, 5, 10, 20, 50, 100, 200, 500, 1000];
const SECONDS_TO_PLAY = 25;
const TEXT_FIELDS = "textarea, input:not([type=range])";
const ICONS = {
  First: "M5 4h3v16H5zM20 4v16L9 12z",
  Back: "M15 4l2.2 2.2L11.4 12l5.8 5.8L15 20l-8-8z",
  Play: "M7 4v16l13-8z",
  Pause: "M6 4h4v16H6zM14 4h4v16h-4z",
  Forward: "M9 4L6.8 6.2l5.8 5.8-5.8 5.8L9 20l8-8z",
  Last: "M16 4h3v16h-3zM4 4v16l11-8z",
};

export class Transport {
  /** `show(step, seconds)` draws a step, taking that long over any movement. */
  constructor(show) {
    this.show = show;
    this.step = this.last = 0;
    this.frame = null;
    const control = (name, click) => setIcon(button("", click, { class: "icon" }), name);
    this.toggler = control("Play", () => this.toggle());
    this.toggler.classList.add("primary");
    this.scrubber = slider("Step", (step) => this.seek(step));
    this.pace = slider("Speed", () => this.render());
    this.pace.max = SPEEDS.length - 1;
    this.counter = html("span", { class: "counter" });
    this.speedText = html("span", { class: "counter" });
    this.element = html(
      "div",
      { class: "transport" },
      html(
        "div",
        { class: "keys" },
        control("First", () => this.seek(0)),
        control("Back", () => this.seek(this.step - 1)),
        this.toggler,
        control("Forward", () => this.seek(this.step + 1)),
        control("Last", () => this.seek(this.last)),
      ),
      html("div", { class: "scrub" }, this.scrubber, this.counter),
      html("div", { class: "pace" }, "Speed", this.pace, this.speedText),
    );
    document.addEventListener("keydown", (event) => this.press(event));
  }

  get speed() {
    return SPEEDS[this.pace.value];
  }

  /** Go back to the first of `steps`, at a speed that plays them in a fair time. */
  load(steps) {
    this.last = this.scrubber.max = steps - 1;
    const fast = SPEEDS.findIndex((speed) => speed >= 3 && speed * SECONDS_TO_PLAY >= steps);
    this.pace.value = fast < 0 ? SPEEDS.length - 1 : fast;
    this.seek(0);
  }

  seek(step) {
    this.pause();
    this.step = Math.max(0, Math.min(step, this.last));
    this.render();
  }

  toggle() {
    if (this.frame === null) this.play();
    else this.pause();
  }

  play() {
    this.seek(this.step === this.last ? 0 : this.step);
    setIcon(this.toggler, "Pause");
    let [then, due] = [null, 0];
    const tick = (now) => {
      due += (Math.min(now - (then ?? now), 250) / 1000) * this.speed;
      then = now;
      if (due >= 1) {
        this.step = Math.min(this.step + Math.floor(due), this.last);
        due %= 1;
        this.render();
      }
      if (this.step === this.last) this.pause();
      else this.frame = requestAnimationFrame(tick);
    };
    this.frame = requestAnimationFrame(tick);
  }

  pause() {
    if (this.frame === null) return;
    cancelAnimationFrame(this.frame);
    this.frame = null;
    setIcon(this.toggler, "Play");
  }

  render() {
    this.scrubber.value = this.step;
    this.counter.textContent = `${written(this.step)} / ${written(this.last)}`;
    this.speedText.textContent = `${this.speed}/s`;
    this.pace.setAttribute("aria-valuetext", `${this.speed} steps a second`);
    this.show(this.step, this.speed > 20 ? 0 : Math.min(0.2, 0.8 / this.speed));
    const detail = { step: this.step, isPlaying: this.frame !== null };
    this.element.dispatchEvent(new CustomEvent("step", { bubbles: true, detail }));
  }

  press(event) {
    const steps = { ArrowLeft: this.step - 1, ArrowRight: this.step + 1, Home: 0, End: this.last };
    const isSpace = event.key === " " && !event.target.matches(TEXT_FIELDS);
    if (!this.element.offsetParent) return;
    if (isSpace) this.toggle();
    else if (event.key in steps && !isTyping(event)) this.seek(steps[event.key]);
    else return;
    event.preventDefault();
  }
}

function slider(name, change) {
  const input = (event) => change(event.target.valueAsNumber);
  return html("input", { type: "range", min: 0, "aria-label": name, input });
}

function setIcon(element, name) {
  element.title = name;
  element.setAttribute("aria-label", name);
  fill(element, svg("svg", { viewBox: "0 0 24 24" }, svg("path", { d: ICONS[name] })));
  return element;
}
