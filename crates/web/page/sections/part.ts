// Some sections show only a part of a large field.

import { cellsOf, clamped, isInside, middleOf, minus, plus, sizeOf, valueAt } from "../cells";
import type { Cell, Part, Rows } from "../engine/questions";
import type { Lesson } from "../lesson";
import { element } from "../widgets/dom";
import { sizeName } from "../wording";

/** The reader's cell if it is in the part, and otherwise one at which something happens. */
export function followedCell(lesson: Lesson, part: Part, now: Rows, next: Rows): Cell {
  const chosen = lesson.followed.value && minus(lesson.followed.value, part.corner);
  if (chosen && isInside(chosen, sizeOf(now))) return chosen;
  const born = (cell: Cell): boolean => valueAt(next, cell) > valueAt(now, cell);
  return cellsOf(sizeOf(now)).findLast(born) ?? [0, 0];
}

const WAYS: Record<string, Cell> = { Up: [-1, 0], Down: [1, 0], Left: [0, -1], Right: [0, 1] };

/** Says which part is shown, with buttons that move it. Returns the function that updates it. */
export function partControls(root: HTMLElement, lesson: Lesson): (part: Part, shown: Rows) => void {
  let middle: Cell = [0, 0];
  const [down, right] = middleOf(lesson.catalogue.largestPart);
  const button = (label: string, centre: () => Cell | null): HTMLElement => {
    const made = element("button", { class: "quiet" }, label);
    made.addEventListener("click", () => lesson.look(centre(), null));
    return made;
  };
  const moves = Object.entries(WAYS).map(([label, way]) =>
    button(label, () =>
      clamped(plus(middle, [way[0] * down, way[1] * right]), sizeOf(lesson.field.value)),
    ),
  );
  const note = element("span", { "data-text": "part" });
  root.append(
    note,
    " ",
    ...moves,
    button("Find live cells", () => null),
  );

  return ({ corner: [top, left], whole }, shown) => {
    const [height, width] = sizeOf(shown);
    middle = plus([top, left], middleOf([height, width]));
    root.hidden = whole;
    note.textContent = whole
      ? ""
      : `Your field is ${sizeName(sizeOf(lesson.field.value))}. These are rows ${top} to ` +
        `${top + height - 1} and columns ${left} to ${left + width - 1}.`;
  };
}
