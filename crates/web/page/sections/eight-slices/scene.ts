// What the figures of this section show. Their cells are counted from the corner of the part shown.

import { isInside, minus, plus, type Size, sizeOf } from "../../cells";
import type { Cell, Explanation, View } from "../../engine/questions";
import type { Lesson } from "../../lesson";
import { cellName } from "../../wording";
import { followedCell } from "../part";

/** Where the field's first cell is in `padded`. */
export const INSIDE: Cell = [1, 1];

export class Scene {
  shown: Explanation;

  constructor(readonly lesson: Lesson) {
    const explain = (): Explanation =>
      lesson.engine.ask("explain", { cells: lesson.field.value, centre: lesson.centre });
    this.shown = explain();
    lesson.field.listen(() => (this.shown = explain()));
  }

  get size(): Size {
    return sizeOf(this.shown.alive);
  }

  get followed(): Cell {
    return followedCell(this.lesson, this.shown.window, this.shown.alive, this.shown.next);
  }

  get view(): View {
    const view = this.shown.views.find(
      ({ direction }) => direction === this.lesson.direction.value,
    );
    if (!view) throw new Error(`there is no view to the ${this.lesson.direction.value}`);
    return view;
  }

  name(cell: Cell): string {
    return cellName(this.inField(cell));
  }

  follow(cell: Cell): void {
    this.lesson.followed.value = this.inField(cell);
  }

  /** In a part of a large field, the ring around `padded` is not always the border. */
  isBorder(inPadded: Cell): boolean {
    return !isInside(this.inField(minus(inPadded, INSIDE)), sizeOf(this.lesson.field.value));
  }

  draw(inPadded: Cell, value: number): void {
    if (this.isBorder(inPadded)) return;
    this.hold();
    this.lesson.timeline.draw(this.inField(minus(inPadded, INSIDE)), value);
  }

  advance(): void {
    this.hold();
    this.lesson.timeline.goTo(this.lesson.timeline.now.value.generation + 1);
  }

  /** Keeps the same part and the same cell in sight while the field changes. */
  private hold(): void {
    this.lesson.centre = this.inField([Math.floor(this.size[0] / 2), Math.floor(this.size[1] / 2)]);
    this.follow(this.followed);
  }

  private inField(cell: Cell): Cell {
    return plus(cell, this.shown.window.corner);
  }
}
