// Sections 2 and 4 show only a part of a large field.

import { cellsOf, isInside, minus, sizeOf, valueAt } from "../cells";
import type { Cell, Part, Rows } from "../engine/questions";
import type { Lesson } from "../lesson";
import { sizeName } from "../wording";

/** The reader's cell if it is in the part, and otherwise one at which something happens. */
export function followedCell(lesson: Lesson, part: Part, now: Rows, next: Rows): Cell {
  const chosen = lesson.followed.value && minus(lesson.followed.value, part.corner);
  if (chosen && isInside(chosen, sizeOf(now))) return chosen;
  const born = (cell: Cell): boolean => valueAt(next, cell) > valueAt(now, cell);
  return cellsOf(sizeOf(now)).findLast(born) ?? [0, 0];
}

export function partNote(
  lesson: Lesson,
  { corner: [top, left], whole }: Part,
  shown: Rows,
): string {
  if (whole) return "";
  const [height, width] = sizeOf(shown);
  return (
    `Your field is ${sizeName(sizeOf(lesson.field.value))}. These are rows ${top} to ` +
    `${top + height - 1} and columns ${left} to ${left + width - 1}. Draw in section 1 to look elsewhere.`
  );
}
