// Times every method in both builds, off the main thread.

import { BackgroundEngine } from "../../engine/background";
import { type Build, BUILDS } from "../../engine/builds";
import { compile } from "../../engine/embedded";
import type { Lap } from "../../engine/questions";

export const COURSE = { side: 600, generations: 100 };
export const ROUNDS = 3;
/** A browser optimises WebAssembly only after it has run for a while. */
const WARM_UP = { ...COURSE, generations: 10 };

export interface Timed extends Lap {
  round: number;
  method: string;
  build: Build;
}

/** The methods and builds take turns, so that a busy moment slows them all alike. */
export async function* laps(methods: string[], stop: AbortSignal): AsyncGenerator<Timed> {
  const modules = await Promise.all(
    BUILDS.map(async (build) => ({ build, module: await compile(build) })),
  );
  stop.throwIfAborted();
  const runners = modules.map(({ build, module }) => ({
    build,
    engine: new BackgroundEngine(module),
  }));
  const stopAll = (): void => runners.forEach(({ engine }) => engine.stop());
  stop.addEventListener("abort", stopAll);
  try {
    for (const method of methods) {
      for (const { engine } of runners) await engine.ask("race", { method, ...WARM_UP });
    }
    for (let round = 1; round <= ROUNDS; round++) {
      for (const method of methods) {
        for (const { build, engine } of runners) {
          yield { round, method, build, ...(await engine.ask("race", { method, ...COURSE })) };
        }
      }
    }
  } finally {
    stopAll();
  }
}
