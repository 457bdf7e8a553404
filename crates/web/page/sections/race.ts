// Section 8: the ladder, timed in this browser.

import { type Build, BUILDS } from "../engine/builds";
import type { Named } from "../engine/questions";
import type { Lesson } from "../lesson";
import { element, fill, find, setVariables } from "../widgets/dom";
import { messageOf, numeral, sizeName } from "../wording";
import { COURSE, laps, ROUNDS, type Timed } from "./race/run";

const BUILD_NAMES: Record<Build, string> = { scalar: "SIMD off", simd: "SIMD on" };

export function race(root: HTMLElement, { catalogue }: Lesson): void {
  const methods = catalogue.methods.map(({ name }) => name);
  const start = find(root, ".start");
  let state: "idle" | "running" | "stopping" = "idle";

  find(root, ".lanes").append(...catalogue.methods.map(lane));
  fill(root, {
    method:
      `Each bar is the time for ${COURSE.generations} generations of a random ` +
      `${sizeName([COURSE.side, COURSE.side])} field. Shorter is faster. ` +
      `Here every method has one thread, also “bits”. The methods take turns, and a time is the ` +
      `median of ${ROUNDS} rounds. In each round, a fast method runs many times.`,
  });

  /** Returns the last word on the race. */
  async function run(): Promise<string> {
    const done: Timed[] = [];
    drawLanes(root, methods, done);
    fill(root, { status: "Warming up…", finding: "" });
    for await (const lap of laps(methods)) {
      if (state === "stopping") {
        drawLanes(root, methods, []);
        return "Stopped. Part of a race is no fair result, so its times are gone.";
      }
      if (done.some(({ population }) => population !== lap.population)) {
        throw new Error(`${lap.method} gave a different answer, which is a bug in veclife`);
      }
      done.push(lap);
      drawLanes(root, methods, done);
      fill(root, { status: `Round ${lap.round} of ${ROUNDS}…` });
    }
    fill(root, { finding: finding(methods, done) });
    return `Done. Every run ended with ${numeral(done[0]?.population ?? 0)} alive.`;
  }

  start.addEventListener("click", () => {
    if (state !== "idle") {
      state = "stopping";
      return;
    }
    state = "running";
    start.textContent = "Stop";
    void run()
      .catch((cause: unknown) => `error: the race could not run: ${messageOf(cause)}`)
      .then((status) => {
        state = "idle";
        start.textContent = "Run it again";
        fill(root, { status });
      });
  });
}

function lane({ name, summary }: Named): HTMLElement {
  const bar = (build: Build): HTMLElement =>
    element(
      "p",
      { class: `lap ${build}` },
      element("span", {}, `${BUILD_NAMES[build]} `),
      element(
        "span",
        { class: "track" },
        element("i", {}),
        element("b", { "data-text": build }, "?"),
      ),
    );
  const title = element("p", { class: "title" }, element("code", {}, name), ` ${summary}`);
  const gain = element("p", { class: "gain", "data-text": "gain" });
  return element("li", { "data-method": name }, title, ...BUILDS.map(bar), gain);
}

/** The median so far, in seconds. It is NaN before the first lap. */
function time(done: Timed[], method: string, build: Build): number {
  const own = done.filter((lap) => lap.method === method && lap.build === build);
  const sorted = own.map(({ seconds }) => seconds).sort((a, b) => a - b);
  return sorted[Math.floor((sorted.length - 1) / 2)] ?? NaN;
}

function gain(done: Timed[], method: string): number {
  return time(done, method, "scalar") / time(done, method, "simd");
}

function drawLanes(root: HTMLElement, methods: string[], done: Timed[]): void {
  const longest = Math.max(...done.map(({ method, build }) => time(done, method, build)));
  for (const method of methods) {
    const lane = find(root, `[data-method="${method}"]`);
    for (const build of BUILDS) {
      const seconds = time(done, method, build);
      setVariables(find(lane, `.${build}`), { share: seconds / longest || 0 });
      fill(lane, { [build]: seconds ? `${rounded(seconds * 1000)} ms` : "?" });
    }
    fill(lane, { gain: gain(done, method) ? `${rounded(gain(done, method))}× with SIMD` : "" });
  }
}

function finding(methods: string[], done: Timed[]): string {
  const most = (score: (method: string) => number): string =>
    methods.reduce((best, method) => (score(method) > score(best) ? method : best));
  const withSimd = (method: string): number => time(done, method, "simd");
  const [fastest, slowest] = [most((method) => -withSimd(method)), most(withSimd)];
  const helped = most((method) => gain(done, method));
  return (
    `With SIMD on, “${fastest}” was the fastest: ${rounded(withSimd(slowest) / withSimd(fastest))} ` +
    `times as fast as “${slowest}”. SIMD helped “${helped}” most, and made it ` +
    `${rounded(gain(done, helped))} times as fast.`
  );
}

function rounded(value: number): string {
  return value < 9.95 ? value.toFixed(1) : numeral(Math.round(value));
}
