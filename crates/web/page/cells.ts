// Looking into arrays. Nothing here knows the rules of Life.

import type { Cell, Rows } from "./engine/questions";

export type Size = readonly [height: number, width: number];

/** Rows of digits, or of larger numbers. */
export type Table = readonly (string | readonly number[])[];

export function sizeOf(rows: Table): Size {
  return [rows.length, rows[0]?.length ?? 0];
}

export function cellCount(rows: Rows): number {
  const [height, width] = sizeOf(rows);
  return height * width;
}

export function valueAt(rows: Table, [row, column]: Cell): number {
  return Number(rows[row]?.[column] ?? 0);
}

export function flipped(rows: Rows, [row, column]: Cell): Rows {
  const value = 1 - valueAt(rows, [row, column]);
  return rows.map((digits, index) =>
    index === row ? `${digits.slice(0, column)}${value}${digits.slice(column + 1)}` : digits,
  );
}

export function blank([height, width]: Size): Rows {
  return Array<string>(height).fill("0".repeat(width));
}

export function middleOf([height, width]: Size): Cell {
  return [Math.floor(height / 2), Math.floor(width / 2)];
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
