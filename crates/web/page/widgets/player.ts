// The buttons that move through generations or steps: restart, back, play and step.

import { element } from "./dom";

export interface Track {
  position(): number;
  /** `Infinity` for a track without an end. One with an end gets a slider. */
  last(): number;
  goTo(position: number): void;
  stepsPerSecond(): number;
}

const ICONS = {
  Restart: "M3 3h2v10H3zM13 3v10L5.5 8z",
  Back: "M10 2.5 11.5 4l-4 4 4 4L10 13.5 4.5 8z",
  Play: "M4 2.5 13.5 8 4 13.5z",
  Pause: "M4 3h3v10H4zM9 3h3v10H9z",
  Step: "M6 2.5 4.5 4l4 4-4 4L6 13.5 11.5 8z",
};

/** Frames come a little early or late, and a step must not slip to the next frame for that. */
const FRAME_SLACK_MS = 4;

export class Player {
  private readonly restart = button("Restart", () => this.jump(0));
  private readonly back = button("Back", () => this.jump(this.track.position() - 1));
  private readonly toggle = button("Play", () =>
    this.frame === null ? this.play() : this.pause(),
  );
  private readonly step = button("Step", () => this.jump(this.track.position() + 1));
  private readonly slider = element("input", { type: "range", min: "0" });
  private frame: number | null = null;

  constructor(
    root: HTMLElement,
    private readonly track: Track,
  ) {
    this.toggle.classList.add("primary");
    this.slider.setAttribute("aria-label", root.dataset.unit ?? "Generation");
    this.slider.addEventListener("input", () => this.jump(this.slider.valueAsNumber));
    root.append(this.restart, this.back, this.toggle, this.step, this.slider);
    // Nothing goes on moving where the reader cannot see it.
    new IntersectionObserver((entries) => {
      if (entries.at(-1)?.isIntersecting === false) this.pause();
    }).observe(root.closest("figure") ?? root);
  }

  /** Call this when the track has changed. */
  refresh(): void {
    const [position, last] = [this.track.position(), this.track.last()];
    // A `disabled` button would lose the keyboard's focus.
    this.restart.setAttribute("aria-disabled", String(position === 0));
    this.back.setAttribute("aria-disabled", String(position === 0));
    this.step.setAttribute("aria-disabled", String(position === last));
    this.slider.hidden = last === Infinity;
    if (last < Infinity) Object.assign(this.slider, { max: last, value: position });
  }

  play(): void {
    this.pause();
    if (this.track.position() === this.track.last()) this.track.goTo(0);
    let due = performance.now();
    const tick = (now: number): void => {
      this.frame = requestAnimationFrame(tick);
      const interval = 1000 / this.track.stepsPerSecond();
      if (now + FRAME_SLACK_MS < due + interval) return;
      due = Math.max(due + interval, now - interval);
      this.track.goTo(Math.min(this.track.position() + 1, this.track.last()));
      if (this.track.position() === this.track.last()) this.pause();
    };
    this.frame = requestAnimationFrame(tick);
    this.showPlaying(true);
  }

  pause(): void {
    if (this.frame === null) return;
    cancelAnimationFrame(this.frame);
    this.frame = null;
    this.showPlaying(false);
  }

  private jump(position: number): void {
    this.pause();
    if (position >= 0 && position <= this.track.last()) this.track.goTo(position);
  }

  private showPlaying(playing: boolean): void {
    label(this.toggle, playing ? "Pause" : "Play");
    // A screen reader cannot keep up with a caption that changes at every step.
    this.toggle.closest("figure")?.setAttribute("aria-busy", String(playing));
  }
}

function button(name: keyof typeof ICONS, press: () => void): HTMLButtonElement {
  const made = element("button", {});
  label(made, name);
  made.addEventListener("click", press);
  return made;
}

function label(target: HTMLButtonElement, name: keyof typeof ICONS): void {
  const svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  const path = document.createElementNS(svg.namespaceURI, "path");
  svg.setAttribute("viewBox", "0 0 16 16");
  svg.setAttribute("aria-hidden", "true");
  path.setAttribute("d", ICONS[name]);
  svg.append(path);
  target.replaceChildren(svg, name);
}
