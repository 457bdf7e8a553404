// What both figures of this section have: a box to type in, the Rust, and the padded field.

import { isInside, minus, same, sizeOf } from "../../cells";
import type { Engine } from "../../engine/instance";
import type { Cell, Rows, Slice } from "../../engine/questions";
import { FIRST_FIELD } from "../../lesson";
import { fill, find, setVariables } from "../../widgets/dom";
import { Grid } from "../../widgets/grid";

/** It slices the first field and not the reader's, so that each challenge keeps its answer. */
export class Workbench {
  readonly input: HTMLInputElement;
  private readonly source: Grid;
  private readonly padded: Rows;

  constructor(
    private readonly root: HTMLElement,
    private readonly engine: Engine,
    typed: (text: string) => void,
  ) {
    this.input = find(root, "input", HTMLInputElement);
    this.input.addEventListener("input", () => typed(this.input.value));
    this.padded = engine.ask("explain", { cells: FIRST_FIELD, centre: null }).padded;
    this.source = new Grid(find(root, ".source"));
    const [height, width] = sizeOf(this.padded);
    const indices = (length: number, first: number): number[] =>
      Array.from({ length }, (_, i) => first + i);
    this.source.label("left", indices(height, 0));
    this.source.label("right", indices(height, -height));
    this.source.label("top", indices(width, 0));
    this.source.label("bottom", indices(width, -width));
    setVariables(root, { across: width });
  }

  /** Returns the slice, or the reason why the text is not one. */
  show(text: string, challenge: number | null, hinted = false): Slice | string {
    const cells = FIRST_FIELD;
    const reply = this.engine.reply("slice", { cells, text, challenge });
    const slice = "answer" in reply ? reply.answer : null;
    const wanted =
      hinted && challenge !== null ? this.engine.ask("target", { cells, challenge }).places : [];
    const among = (places: Cell[], cell: Cell): boolean =>
      places.some((place) => same(place, cell));

    if (this.input.value !== text) this.input.value = text;
    this.input.setAttribute("aria-invalid", String(!slice && text !== ""));
    fill(this.root, { rust: `padded.slice(${slice?.rust ?? "s![ ]"})` });
    this.source.draw("The padded field", this.padded, (cell) => ({
      border: !isInside(minus(cell, [1, 1]), sizeOf(cells)),
      selected: among(slice?.selection.places ?? [], cell),
      ghost: among(wanted, cell),
    }));
    return "answer" in reply ? reply.answer : reply.error;
  }
}
