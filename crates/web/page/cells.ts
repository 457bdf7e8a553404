// Looking into arrays. Nothing here knows the rules of Life.

import type { Cell, Rows } from "./engine/questions";

export type Size = readonly [height: number, width: number];

export function sizeOf(rows: Rows): Size {
  return [rows.length, rows[0]?.length ?? 0];
}

export function cellCount(rows: Rows): number {
  const [height, width] = sizeOf(rows);
  return height * width;
}

export function valueAt(rows: Rows, [row, column]: Cell): number {
  return Number(rows[row]?.[column] ?? 0);
}

export function withValue(rows: Rows, [row, column]: Cell, value: number): Rows {
  return rows.map((digits, index) =>
    index === row ? `${digits.slice(0, column)}${value}${digits.slice(column + 1)}` : digits,
  );
}

/** Every cell, row by row. */
export function cellsOf([height, width]: Size): Cell[] {
  return Array.from({ length: height * width }, (_, i) => [Math.floor(i / width), i % width]);
}

export function same(a: Cell, b: Cell): boolean {
  return a[0] === b[0] && a[1] === b[1];
}

export function plus(a: Cell, b: Cell): Cell {
  return [a[0] + b[0], a[1] + b[1]];
}

export function minus(a: Cell, b: Cell): Cell {
  return [a[0] - b[0], a[1] - b[1]];
}

export function clamped([row, column]: Cell, [height, width]: Size): Cell {
  const clamp = (index: number, length: number): number => Math.max(0, Math.min(index, length - 1));
  return [clamp(row, height), clamp(column, width)];
}

export function isInside(cell: Cell, size: Size): boolean {
  return same(cell, clamped(cell, size));
}
