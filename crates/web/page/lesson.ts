// What the sections share, which is also what a link can set.

import { cellCount } from "./cells";
import type { Engine } from "./engine/instance";
import type { Catalogue, Cell, Rows } from "./engine/questions";
import { Signal } from "./signal";
import { Timeline } from "./timeline";

/** A glider and a block. It is not square and it touches the edge, so no shift hides. */
export const FIRST_FIELD: Rows = [
  "00000011",
  "00100011",
  "00010000",
  "01110000",
  "00000000",
  "00000000",
];

const LARGE_FIELD_DELAY_MS = 80;

export class Lesson {
  readonly catalogue: Catalogue;
  readonly timeline: Timeline;
  /** The timeline's cells. A large field arrives here only once it has stopped changing. */
  readonly field = new Signal(FIRST_FIELD);
  /** The demo that was loaded last, if the field comes from one. */
  readonly demo = new Signal<string | null>(null);
  /** The middle of the part that is shown of a large field. Null lets the Rust choose. */
  centre: Cell | null = null;
  /** Null lets the page choose. */
  readonly followed = new Signal<Cell | null>(null);
  readonly direction = new Signal("north");
  readonly slice = new Signal(":-2, 1:-1");
  readonly mistake: Signal<string>;
  readonly mistakeOnOwnField = new Signal(false);

  constructor(readonly engine: Engine) {
    this.catalogue = engine.ask("catalogue", {});
    this.mistake = new Signal(this.catalogue.mistakes[0]?.name ?? "");
    this.timeline = new Timeline(engine, FIRST_FIELD);
    let timer: ReturnType<typeof setTimeout> | undefined;
    this.timeline.now.listen(() => {
      const { cells } = this.timeline.now.value;
      clearTimeout(timer);
      if (this.isSmall(cells)) this.field.value = cells;
      else timer = setTimeout(() => (this.field.value = cells), LARGE_FIELD_DELAY_MS);
    });
  }

  isSmall(cells: Rows): boolean {
    return cellCount(cells) <= this.catalogue.mostSmallCells;
  }

  load(cells: Rows, demo: string | null = null, followed: Cell | null = null): void {
    this.centre = followed;
    this.timeline.load(cells);
    this.field.value = cells;
    this.followed.value = followed;
    this.demo.value = demo;
  }

  loadDemo(name: string): void {
    this.load(this.engine.ask("demo", { name }).cells, name);
  }
}
