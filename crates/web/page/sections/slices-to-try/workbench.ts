// What both figures of this section have: the Rust, the padded field with a slice on it, and the result.

import { isInside, minus, same, sizeOf } from "../../cells";
import type { Engine } from "../../engine/instance";
import type { Cell, Rows, Slice } from "../../engine/questions";
import { fill, find, setVariables } from "../../widgets/dom";
import { Grid } from "../../widgets/grid";
import { shapeName } from "../../wording";

export class Workbench {
  private readonly source: Grid;
  private readonly result: Grid;

  constructor(
    private readonly root: HTMLElement,
    private readonly engine: Engine,
  ) {
    this.source = new Grid(find(root, ".source"));
    this.result = new Grid(find(root, ".result"));
  }

  /** Returns the slice, or the reason why the text is not one. Dots mark the `wanted` cells. */
  show(cells: Rows, text: string, wanted: Cell[] = []): Slice | string {
    const reply = this.engine.reply("slice", { cells, text, challenge: null });
    const slice = "answer" in reply ? reply.answer : null;
    const { padded } = this.engine.ask("explain", { cells, centre: null });
    const [height, width] = sizeOf(padded);
    const indices = (length: number, first: number): number[] =>
      Array.from({ length }, (_, i) => first + i);
    const among = (places: Cell[], cell: Cell): boolean =>
      places.some((place) => same(place, cell));

    find(this.root, "input").setAttribute("aria-invalid", String(!slice && text !== ""));
    fill(this.root, { rust: `padded.slice(${slice?.rust ?? "s![ ]"})` });
    setVariables(this.root, { across: width });
    this.source.label("left", indices(height, 0));
    this.source.label("right", indices(height, -height));
    this.source.label("top", indices(width, 0));
    this.source.label("bottom", indices(width, -width));
    this.source.draw("The padded field", padded, (cell) => ({
      border: !isInside(minus(cell, [1, 1]), sizeOf(cells)),
      selected: among(slice?.selection.places ?? [], cell),
      ghost: among(wanted, cell),
    }));
    this.showResult(slice);
    return "answer" in reply ? reply.answer : reply.error;
  }

  private showResult(slice: Slice | null): void {
    this.result.element.hidden = !slice?.selection.places.length;
    fill(this.root, {
      shape: slice ? `The result has shape ${shapeName(slice.selection.shape)}` : "No result",
    });
    if (!slice) return;
    this.result.draw("The result", slice.result.values);
    this.result.label("left", slice.result.rows);
    this.result.label("top", slice.result.columns);
  }
}
