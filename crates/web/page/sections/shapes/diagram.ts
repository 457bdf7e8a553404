// Shapes lined up from the right, and their arrays, with the cells behind one result lit up.

import type { Size } from "../../cells";
import type { Cell, Drawn, Operation } from "../../engine/questions";
import { element, fill, find, findAll, setVariables, withCode } from "../../widgets/dom";
import { Grid } from "../../widgets/grid";
import { cellUnder, choosable } from "../../widgets/pointing";
import { counted, numeral, shapeName } from "../../wording";

const BYTES_PER_VALUE = 8;
const UNITS = ["kB", "MB", "GB", "TB", "PB"];

export class Diagram {
  private readonly panels: { root: HTMLElement; grid: Grid }[];
  private operation: Operation | null = null;
  /** The cell of the result that the reader points at, counted row by row. */
  private chosen = 0;

  constructor(
    private readonly root: HTMLElement,
    private readonly largestDrawn: Size,
  ) {
    this.panels = findAll(root, ".arrays .panel").map((panel, index) => {
      const grid = new Grid(find(panel, "div"));
      const targets = (): number[] => this.operation?.drawn[index]?.targets ?? [];
      let last = 0;
      const choose = ([row, column]: Cell): void => {
        last = row * grid.size[1] + column;
        this.chosen = targets()[last] ?? 0;
        this.drawArrays();
      };
      // The arrow keys start from a cell that is lit. In a sum, several are.
      const lit = (): Cell => {
        const place = targets()[last] === this.chosen ? last : targets().indexOf(this.chosen);
        return [Math.floor(place / grid.size[1]), place % grid.size[1]];
      };
      choosable(grid, lit, choose);
      grid.element.addEventListener("pointermove", (event) => {
        if (event.pointerType === "mouse") choose(cellUnder(grid, event));
      });
      return { root: panel, grid };
    });
  }

  /** Shows an operation, or only a message. `summed` is the axis of a sum. */
  show(operation: Operation | string, summed: number | null): void {
    this.operation = typeof operation === "string" ? null : operation;
    const { shape } = this.operation?.outcome ?? {};
    // On the diagonal, a row and a column that were mixed up would give the same sum.
    const firstOfLastRow = count(shape ?? []) - (shape?.at(-1) ?? 1);
    this.chosen = summed === null ? firstOfLastRow : count(shape ?? []) - 1;
    find(this.root, ".axes").replaceChildren(
      ...(this.operation ? axes(this.operation, summed) : []),
    );
    const limit = this.operation?.drawn.length === 0 ? limitNote(this.largestDrawn) : "";
    fill(this.root, { size: `${shape ? sizeNote(shape) : ""} ${limit}`.trim() });
    this.drawArrays();
    if (typeof operation === "string") {
      find(this.root, ".says").replaceChildren(...withCode(operation));
    }
  }

  private drawArrays(): void {
    const { operands = [], drawn = [], outcome = {} } = this.operation ?? {};
    const chosen = outcome.shape ? this.chosen : -1;
    setVariables(this.root, {
      across: Math.max(1, ...drawn.map(({ shape }) => shape.at(-1) ?? 1)),
    });
    this.panels.forEach(({ root, grid }, index) => {
      const array = drawn[index];
      root.hidden = !array;
      if (!array) return;
      const title = `${nameOf(index, operands)} ${shapeName(operands[index] ?? array.shape)}`;
      find(root, ".title").replaceChildren(element("code", {}, title));
      drawArray(grid, title, array, chosen);
    });
    const behind = drawn.map(({ values, targets }) =>
      values.filter((_, i) => targets[i] === chosen),
    );
    const result = behind.pop()?.[0];
    const fault = "These shapes give an error, and no result.";
    const sum = result === undefined ? "" : `${behind.flat().join(" + ")} = ${result}`;
    fill(this.root, { cell: outcome.errors ? fault : sum });
  }
}

function nameOf(index: number, operands: unknown[]): string {
  return index === operands.length ? "result" : "ab".charAt(index);
}

function count(shape: number[]): number {
  return shape.reduce((product, length) => product * length, 1);
}

/** The planes of an array with three axes stand one below the other. */
function drawArray(grid: Grid, name: string, array: Drawn, chosen: number): void {
  const { shape, values, sources, targets } = array;
  const [height, width] = [shape.at(-2) ?? 1, shape.at(-1) ?? 1];
  const rows = Array.from({ length: values.length / width }, (_, row) =>
    values.slice(row * width, (row + 1) * width),
  );
  const used = sources.filter((_, place) => targets[place] === chosen);
  grid.draw(name, rows, ([row, column]) => {
    const place = row * width + column;
    const source = sources[place] ?? 0;
    const stretched = sources.indexOf(source) !== place;
    return {
      stretched,
      used: targets[place] === chosen || (!stretched && used.includes(source)),
      "next-plane": row > 0 && row % height === 0,
    };
  });
}

/** One row for each shape, and one column for each axis. */
function axes({ operands, outcome }: Operation, summed: number | null): HTMLElement[] {
  const shapes = outcome.shape ? [...operands, outcome.shape] : operands;
  const most = Math.max(...shapes.map(({ length }) => length));
  const lengthAt = (shape: number[], axis: number): number | undefined =>
    shape[axis - most + shape.length];
  const cell = (shape: number[], axis: number): HTMLElement => {
    const own = lengthAt(shape, axis);
    const lengths = operands.map((operand) => lengthAt(operand, axis) ?? 1);
    const longest = Math.max(...lengths);
    const td = (kind: string, text: string): HTMLElement => element("td", { class: kind }, text);
    if (summed !== null) {
      // Each axis of a sum stands below the axis that it came from.
      const lengths =
        shape.length < most ? [...shape.slice(0, summed), "gone", ...shape.slice(summed)] : shape;
      const kind = shape.length < most ? "gone" : "summed";
      return td(axis === summed ? kind : "", `${lengths[axis]}`);
    }
    if (lengths.some((length) => length !== 1 && length !== longest))
      return td("clash", `${own} ✗`);
    if (own === longest) return td("", `${own}`);
    return td("stretched", `${own ?? "none"} → ${longest}`);
  };
  return shapes.map((shape, index) =>
    element(
      "tr",
      {},
      element("th", { scope: "row" }, nameOf(index, operands)),
      ...Array.from({ length: most }, (_, axis) => cell(shape, axis)),
    ),
  );
}

function sizeNote(shape: number[]): string {
  const [values, bytes] = [count(shape), count(shape) * BYTES_PER_VALUE];
  const power = Math.floor(Math.log10(bytes) / 3);
  if (!Number.isSafeInteger(bytes)) return "The result needs more than 9 PB as float64.";
  const rounded =
    power > 0 ? ` (${Number((bytes / 1000 ** power).toPrecision(2))} ${UNITS[power - 1]})` : "";
  return `The result has ${counted(values, "value")}. As float64 it needs ${numeral(bytes)} bytes${rounded}.`;
}

function limitNote([rows, columns]: Size): string {
  return (
    `The page draws arrays of up to ${rows} rows and ${columns} columns. ` +
    "The last axis gives the columns, and all other axes together give the rows."
  );
}
