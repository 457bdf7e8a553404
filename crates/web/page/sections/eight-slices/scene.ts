// What the figures of this section show. Their cells are counted from the corner of the part shown.

import { isInside, middleOf, minus, plus, type Size, sizeOf } from "../../cells";
import type { Cell, Explanation, View } from "../../engine/questions";
import type { Lesson } from "../../lesson";
import type { Signal } from "../../signal";
import { cellName } from "../../wording";
import { followedCell } from "../part";

/** Where the field's first cell is in `padded`. */
export const INSIDE: Cell = [1, 1];

export class Scene {
  shown: Explanation;

  constructor(
    readonly lesson: Lesson,
    readonly direction: Signal<string>,
  ) {
    const explain = (): Explanation =>
      lesson.engine.ask("explain", { cells: lesson.field.value, centre: lesson.centre });
    this.shown = explain();
    for (const signal of [lesson.field, lesson.followed])
      signal.listen(() => (this.shown = explain()));
  }

  get size(): Size {
    return sizeOf(this.shown.alive);
  }

  get followed(): Cell {
    return followedCell(this.lesson, this.shown.window, this.shown.alive, this.shown.next);
  }

  get view(): View {
    const view = this.shown.views.find(({ direction }) => direction === this.direction.value);
    if (!view) throw new Error(`there is no view to the ${this.direction.value}`);
    return view;
  }

  name(cell: Cell): string {
    return cellName(this.inField(cell));
  }

  /** This also keeps the same part in sight when the field changes. */
  follow(cell: Cell): void {
    this.lesson.look(this.inField(middleOf(this.size)), this.inField(cell));
  }

  /** In a part of a large field, the ring around `padded` is not always the border. */
  isBorder(inPadded: Cell): boolean {
    return !isInside(this.inField(minus(inPadded, INSIDE)), sizeOf(this.lesson.field.value));
  }

  /** The field's cell that is the first of `padded`. */
  get paddedCorner(): Cell {
    return minus(this.shown.window.corner, INSIDE);
  }

  draw(inField: Cell[], value: number, startsStroke: boolean): void {
    if (startsStroke) this.follow(this.followed);
    this.lesson.draw(inField, value, startsStroke);
  }

  advance(): void {
    this.follow(this.followed);
    this.lesson.advance();
  }

  private inField(cell: Cell): Cell {
    return plus(cell, this.shown.window.corner);
  }
}
