// A field that moves through its generations, in both directions.

import { valueAt, withValue } from "./cells";
import type { Engine } from "./engine/instance";
import type { Cell, Field, Rows } from "./engine/questions";
import { Signal } from "./signal";

export interface Moment extends Field {
  generation: number;
}

export class Timeline {
  readonly now: Signal<Moment>;
  /** The start, and the generations that the reader drew on. The rest can be computed again. */
  private kept: [Moment, ...Moment[]];

  constructor(
    private readonly engine: Engine,
    start: Rows,
  ) {
    this.kept = [this.moment(start, 0)];
    this.now = new Signal(this.kept[0]);
  }

  load(start: Rows): void {
    this.kept = [this.moment(start, 0)];
    this.now.value = this.kept[0];
  }

  draw(cell: Cell, value: number): void {
    const { cells, generation } = this.now.value;
    if (valueAt(cells, cell) === value) return;
    const drawn = this.moment(withValue(cells, cell, value), generation);
    if (this.kept.at(-1)?.generation === generation) this.kept.pop();
    this.kept.push(drawn);
    this.now.value = drawn;
  }

  /** Going back past a drawing undoes it. */
  goTo(generation: number): void {
    const backwards = generation < this.now.value.generation;
    this.kept.length = this.kept.findLastIndex((kept) => kept.generation <= generation) + 1;
    const from = backwards ? (this.kept.at(-1) ?? this.kept[0]) : this.now.value;
    // Life cannot run backwards, so going back replays it, by the fastest method.
    const method = backwards ? "bits" : "slices";
    const generations = generation - from.generation;
    const field = this.engine.ask("evolve", { cells: from.cells, generations, method });
    this.now.value = { ...field, generation };
  }

  private moment(cells: Rows, generation: number): Moment {
    const field = this.engine.ask("evolve", { cells, generations: 0, method: "slices" });
    return { ...field, generation };
  }
}
