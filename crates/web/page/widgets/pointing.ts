// Reaching the cells of a diagram with a mouse, a finger or the keyboard.

import { clamped, isInside, minus, plus, type Size, sizeOf, valueAt } from "../cells";
import type { Cell, Rows } from "../engine/questions";
import { cellName, stateName } from "../wording";
import { element, setVariables } from "./dom";
import { announce } from "./notice";

/** An element that is filled exactly by its cells. */
export interface Surface {
  readonly element: HTMLElement;
  readonly size: Size;
}

const ARROWS: Record<string, Cell | undefined> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

/** A finger that moves less than this has tapped. A browser starts to scroll before this, too. */
const TAP_PIXELS = 20;

export function cellUnder({ element, size }: Surface, { clientX, clientY }: PointerEvent): Cell {
  const { top, left, height, width } = element.getBoundingClientRect();
  const row = Math.floor(((clientY - top) / height) * size[0]);
  const column = Math.floor(((clientX - left) / width) * size[1]);
  return clamped([row, column], size);
}

/** Calls `visit` with the cells that a press meets, and then with those of each move of a drag. */
function onStroke(surface: Surface, visit: (cells: Cell[], first: boolean) => void): void {
  const target = surface.element;
  let press: PointerEvent | null = null;
  /** The last cell that was visited. It is null until the stroke has begun. */
  let last: Cell | null = null;

  const begin = (from: PointerEvent): Cell => {
    last = cellUnder(surface, from);
    visit([last], true);
    return last;
  };
  const moved = (from: PointerEvent, to: PointerEvent): Cell => [
    Math.abs(to.clientY - from.clientY),
    Math.abs(to.clientX - from.clientX),
  ];

  target.classList.add("pointable");
  target.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    [press, last] = [event, null];
    target.setPointerCapture(event.pointerId);
    if (event.pointerType === "mouse") begin(event);
  });
  target.addEventListener("pointermove", (event) => {
    if (!press) return;
    // A finger may be about to scroll, so it counts only once it lifts or moves clearly sideways.
    const [down, sideways] = moved(press, event);
    if (!last && sideways < Math.max(TAP_PIXELS, 2 * down)) return;
    const cell = cellUnder(surface, event);
    visit(lineAfter(last ?? begin(press), cell), false);
    last = cell;
  });
  target.addEventListener("pointerup", (event) => {
    if (press && !last && Math.hypot(...moved(press, event)) < TAP_PIXELS) begin(press);
  });
  target.addEventListener("lostpointercapture", () => (press = null));
}

/** Calls `choose` with the cell at which a press or a drag has arrived. */
export function onPoint(surface: Surface, choose: (cell: Cell) => void): void {
  onStroke(surface, (cells) => {
    const cell = cells.at(-1);
    if (cell) choose(cell);
  });
}

/** A fast drag skips cells, and this fills them in. */
function lineAfter(from: Cell, to: Cell): Cell[] {
  const [down, right] = [to[0] - from[0], to[1] - from[1]];
  const length = Math.max(Math.abs(down), Math.abs(right));
  return Array.from({ length }, (_, index) => {
    const share = (index + 1) / length;
    return plus(from, [Math.round(down * share), Math.round(right * share)]);
  });
}

function onArrows(surface: Surface, help: string, move: (by: Cell) => void): void {
  const target = surface.element;
  target.tabIndex = 0;
  target.setAttribute("role", "application");
  target.setAttribute("aria-description", help);
  target.addEventListener("keydown", (event) => {
    const by = ARROWS[event.key];
    if (!by || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    move(by);
  });
}

/** Lets the reader choose one cell. */
export function choosable(
  surface: Surface,
  chosen: () => Cell,
  choose: (cell: Cell) => void,
): void {
  onPoint(surface, choose);
  onArrows(surface, "The arrow keys choose a cell.", (by) =>
    choose(clamped(plus(chosen(), by), surface.size)),
  );
}

/** A field that a surface shows, or shows a part of. Cells are counted as in the field. */
export interface Drawing {
  field(): Rows;
  /** The surface's first cell. It is outside the field if the surface shows a border. */
  corner(): Cell;
  draw(cells: Cell[], value: number, startsStroke: boolean): void;
}

/** Lets the reader turn cells on and off. A drag gives every cell the value of its first. */
export function drawable(surface: Surface, drawing: Drawing): void {
  const marker = element("i", { class: "overlay cursor" });
  /** On the surface. */
  let cursor: Cell = [0, 0];
  /** Null until the stroke has met the field. */
  let value: number | null = null;

  const inField = (cell: Cell): Cell => plus(cell, drawing.corner());
  const valueOf = (cell: Cell): number => valueAt(drawing.field(), cell);
  const moveTo = (cell: Cell): void => {
    const nearest = clamped(inField(clamped(cell, surface.size)), sizeOf(drawing.field()));
    cursor = minus(nearest, drawing.corner());
    setVariables(marker, { row: cursor[0], column: cursor[1] });
  };
  const describe = (): void =>
    announce(`${cellName(inField(cursor))} ${stateName(valueOf(inField(cursor)))}`);

  surface.element.append(marker);
  surface.element.addEventListener("focus", () => moveTo(cursor));
  onStroke(surface, (met, first) => {
    if (first) value = null;
    moveTo(met.at(-1) ?? cursor);
    const cells = met.map(inField).filter((cell) => isInside(cell, sizeOf(drawing.field())));
    if (!cells[0]) return;
    const startsStroke = value === null;
    value ??= 1 - valueOf(cells[0]);
    drawing.draw(cells, value, startsStroke);
  });
  onArrows(surface, "The arrow keys move, and the space bar changes a cell.", (by) => {
    moveTo(plus(cursor, by));
    describe();
  });
  surface.element.addEventListener("keydown", (event) => {
    if (event.key !== " " && event.key !== "Enter") return;
    event.preventDefault();
    moveTo(cursor);
    drawing.draw([inField(cursor)], 1 - valueOf(inField(cursor)), true);
    describe();
  });
}
