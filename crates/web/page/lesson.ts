// The state of the page. address.ts keeps the address a picture of it.

import { cellCount, valueAt } from "./cells";
import type { Engine } from "./engine/instance";
import type { Catalogue, Cell, Rows } from "./engine/questions";
import { Settings } from "./settings";
import { Signal } from "./signal";
import { type Story, Timeline } from "./timeline";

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
const MOST_UNDOS = 100;

interface UndoPoint {
  story: Story;
  /** Where the reader was looking, if the field was then replaced. A change to a field keeps that. */
  look?: [centre: Cell | null, followed: Cell | null];
}

export class Lesson {
  readonly catalogue: Catalogue;
  readonly settings: Settings;
  readonly timeline: Timeline;
  /** The timeline's cells. A large field arrives here only once it has stopped changing. */
  readonly field = new Signal(FIRST_FIELD);
  /** The middle of the part that is shown of a large field. Null lets the Rust choose. */
  centre: Cell | null = null;
  /** Null lets the page choose. It is set again whenever only `centre` changes. */
  readonly followed = new Signal<Cell | null>(null);
  /** What Undo brings back, the latest last. */
  readonly earlier = new Signal<readonly UndoPoint[]>([]);
  private delay: ReturnType<typeof setTimeout> | undefined;

  constructor(readonly engine: Engine) {
    this.catalogue = engine.ask("catalogue", {});
    this.settings = new Settings(engine, this.catalogue);
    this.timeline = new Timeline(engine, FIRST_FIELD);
    this.timeline.now.listen(() => {
      clearTimeout(this.delay);
      if (this.isSmall(this.timeline.now.value.cells)) this.passOn();
      else this.delay = setTimeout(() => this.passOn(), LARGE_FIELD_DELAY_MS);
    });
  }

  isSmall(cells: Rows): boolean {
    return cellCount(cells) <= this.catalogue.mostSmallCells;
  }

  /** Replaces the field, in a way that can be undone. */
  load(story: Story): void {
    this.remember({ look: [this.centre, this.followed.value] });
    this.show(story, null, null);
  }

  undo(): void {
    const point = this.earlier.value.at(-1);
    if (!point) return;
    this.earlier.value = this.earlier.value.slice(0, -1);
    this.show(point.story, ...(point.look ?? [this.centre, this.followed.value]));
  }

  /** One stroke is undone as a whole. */
  draw(cells: Cell[], value: number, startsStroke: boolean): void {
    if (startsStroke) this.remember();
    const changing = cells.filter((cell) => valueAt(this.timeline.now.value.cells, cell) !== value);
    if (changing.length > 0) this.timeline.flip(changing);
  }

  /** Goes to the next generation, in a way that can be undone. */
  advance(): void {
    this.remember();
    this.timeline.goTo(this.timeline.now.value.generation + 1);
  }

  goTo(generation: number): void {
    const now = this.timeline.now.value;
    if (now.marks.some(([drawn]) => generation < drawn && drawn <= now.generation)) this.remember();
    this.timeline.goTo(generation);
  }

  look(centre: Cell | null, followed: Cell | null): void {
    this.centre = centre;
    this.followed.value = followed;
  }

  private remember(more: Omit<UndoPoint, "story"> = {}): void {
    const point = { story: this.timeline.now.value, ...more };
    this.earlier.value = [...this.earlier.value, point].slice(-MOST_UNDOS);
  }

  private show(story: Story, centre: Cell | null, followed: Cell | null): void {
    // The new cell may lie outside the old field, so it comes after the field.
    this.look(null, null);
    this.timeline.load(story);
    this.passOn();
    if (centre ?? followed) this.look(centre, followed);
  }

  private passOn(): void {
    clearTimeout(this.delay);
    this.field.value = this.timeline.now.value.cells;
  }
}
