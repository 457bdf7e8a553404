// A small array, with one element for each cell. style/diagrams.css gives the classes their look.

import { cellsOf, type Size, sizeOf, type Table, valueAt } from "../cells";
import type { Cell } from "../engine/questions";
import { sizeName } from "../wording";
import { element, setVariables } from "./dom";
import type { Surface } from "./pointing";

/** The classes that a cell has, beyond its value. */
export type Look = (cell: Cell) => Record<string, boolean>;

/** A screen reader is given the values of an array up to this size. */
const MOST_CELLS_SPOKEN = 200;

export class Grid implements Surface {
  size: Size = [0, 0];
  private readonly cells = element("div", { class: "cells" });

  constructor(readonly element: HTMLElement) {
    element.classList.add("grid");
    element.setAttribute("role", "img");
    element.prepend(this.cells);
  }

  draw(name: string, rows: Table, look: Look = () => ({})): void {
    this.size = sizeOf(rows);
    const places = cellsOf(this.size);
    if (this.cells.childElementCount !== places.length) {
      this.cells.replaceChildren(...places.map(() => element("i", {})));
    }
    setVariables(this.element, { rows: this.size[0], columns: this.size[1] });
    places.forEach((cell, index) => {
      const classes = Object.entries(look(cell)).flatMap(([name, on]) => (on ? [name] : []));
      this.cells.children[index]?.setAttribute("class", classes.join(" "));
      this.cells.children[index]?.setAttribute("data-value", String(valueAt(rows, cell)));
    });
    const spoken = places.length <= MOST_CELLS_SPOKEN ? rows.map((row) => [...row].join(" ")) : [];
    this.element.setAttribute("aria-label", [name, sizeName(this.size), ...spoken].join("; "));
  }

  /** Adds a mark that lies over the cells. Returns the function that places it, or hides it. */
  overlay(kind: string): (corner: Cell | null, size?: Size) => void {
    const mark = element("i", { class: `overlay ${kind}` });
    this.element.append(mark);
    return (corner, [height, width] = [1, 1]) => {
      mark.hidden = corner === null;
      if (corner) setVariables(mark, { row: corner[0], column: corner[1], height, width });
    };
  }

  /** Writes an index beside each row or column, on one side. */
  label(side: "top" | "bottom" | "left" | "right", indices: readonly number[]): void {
    const labels = indices.map((index) => element("span", {}, String(index)));
    this.element.querySelector(`.indices.${side}`)?.remove();
    this.element.append(element("div", { class: `indices ${side}` }, ...labels));
  }
}
