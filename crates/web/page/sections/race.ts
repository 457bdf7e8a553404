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
  let running: AbortController | null = null;

  find(root, ".lanes").append(...catalogue.methods.map(lane));
  fill(root, {
    method:
      `Each bar is the time for ${COURSE.generations} generations of a random ` +
      `${sizeName([COURSE.side, COURSE.side])} field. Shorter is faster. ` +
      `Here every method has one thread, also “bits”. The methods take turns, and a time is the ` +
      `median of ${ROUNDS} rounds. In each round, a fast method runs many times.`,
  });

  /** Returns the last word on the race. */
  async function run(stop: AbortSignal): Promise<string> {
    const done: Timed[] = [];
    drawLanes(root, methods, done);
    fill(root, { status: "Warming up…", finding: "" });
    for await (const lap of laps(methods, stop)) {
      stop.throwIfAborted();
      if (done.some(({ population }) => population !== lap.population)) {
        throw new Error(`${lap.method} gave a different answer, which is a bug in veclife`);
      }
      done.push(lap);
      drawLanes(root, methods, done);
      fill(root, { status: `Round ${lap.round} of ${ROUNDS}…` });
    }
    fill(root, { finding: finding(methods, done) });
    find(root, ".explanation", HTMLDetailsElement).open = true;
    return `Done. Every run ended with ${numeral(done[0]?.population ?? 0)} alive.`;
  }

  function finish(status: string): void {
    running = null;
    start.textContent = "Run it again";
    fill(root, { status });
  }

  start.addEventListener("click", () => {
    if (running) {
      running.abort();
      drawLanes(root, methods, []);
      finish("Stopped. Part of a race is no fair result, so its times are gone.");
      return;
    }
    const { signal } = (running = new AbortController());
    start.textContent = "Stop";
    void run(signal)
      .catch((cause: unknown) => `error: the race could not run: ${messageOf(cause)}`)
      .then((status) => signal.aborted || finish(status));
  });
}

function lane({ name, summary }: Named): HTMLElement {
  const bar = (build: Build): HTMLElement =>
    element(
      "p",
      { class: `lap ${build} unrun` },
      element("span", {}, `${BUILD_NAMES[build]} `),
      element(
        "span",
        { class: "track" },
        element("i", {}),
        element("b", { "data-text": build }, "?"),
      ),
    );
  // What the compiler does with a method is the answer to the race's question.
  const design = summary.replace(/, which the compiler .*/, "");
  const title = element("p", { class: "title" }, element("code", {}, name), ` ${design}`);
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
      find(lane, `.${build}`).classList.toggle("unrun", !seconds);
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
