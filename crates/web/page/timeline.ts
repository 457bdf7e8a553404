// A field that moves through its generations, in both directions.

import { flipped, valueAt } from "./cells";
import type { Engine } from "./engine/instance";
import type { Cell, Field, Rows } from "./engine/questions";
import { Signal } from "./signal";

/** The reader turned this cell on or off, in this generation. */
export type Mark = readonly [generation: number, row: number, column: number];

/** How a field came about. Its cells can be computed from this. */
export interface Story {
  start: Rows;
  /** The name of `start`, if that is a demo. */
  demo: string | null;
  /** In the order of their generations. Some may be later than `generation`. */
  marks: readonly Mark[];
  generation: number;
}

export type Moment = Story & Field;

/** Opening a link computes its generations again, and that must stay quick. */
export const LAST_GENERATION = 100_000;

export function beginning(start: Rows, demo: string | null = null): Story {
  return { start, demo, marks: [], generation: 0 };
}

export class Timeline {
  readonly now: Signal<Moment>;

  constructor(
    private readonly engine: Engine,
    start: Rows,
  ) {
    this.now = new Signal(this.compute(beginning(start)));
  }

  load(story: Story): void {
    this.now.value = this.compute(story);
  }

  /**
   * Turns different cells on or off. What was drawn in later generations is dropped, because they
   * will now be different. This asks nothing of the Rust, since that would send it the whole field.
   */
  flip(changing: Cell[]): void {
    const now = this.now.value;
    const earlier = now.marks.filter(([generation]) => generation <= now.generation);
    const marks = new Map(earlier.map((mark) => [String(mark), mark]));
    let { cells, population } = now;
    for (const cell of changing) {
      const mark: Mark = [now.generation, ...cell];
      if (!marks.delete(String(mark))) marks.set(String(mark), mark);
      cells = flipped(cells, cell);
      population += valueAt(cells, cell) === 1 ? 1 : -1;
    }
    this.now.value = { ...now, marks: [...marks.values()], cells, population };
  }

  goTo(generation: number): void {
    const now = this.now.value;
    const story = { ...now, generation: Math.min(generation, LAST_GENERATION) };
    this.now.value = this.compute(story, generation < now.generation ? undefined : now);
  }

  /** Goes on from a moment. Without one it replays the whole story, by the fastest method. */
  private compute(story: Story, from?: Moment): Moment {
    let [cells, reached] = [from?.cells ?? story.start, from?.generation ?? 0];
    const method = from ? "slices" : "bits";
    const evolved = (generation: number): Field =>
      this.engine.ask("evolve", { cells, generations: generation - reached, method });
    for (const [generation, ...cell] of story.marks) {
      if (generation > story.generation || (from && generation <= from.generation)) continue;
      cells = flipped(generation > reached ? evolved(generation).cells : cells, cell);
      reached = generation;
    }
    return { ...story, ...evolved(story.generation) };
  }
}
