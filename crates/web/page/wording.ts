// Pieces of sentences.

import type { Size } from "./cells";
import type { Cell } from "./engine/questions";

/** "360,000". */
export function numeral(value: number): string {
  return String(value).replace(/\B(?=(\d{3})+$)/g, ",");
}

/** "1 cell", "3 cells". */
export function counted(count: number, noun: string): string {
  return `${numeral(count)} ${noun}${count === 1 ? "" : "s"}`;
}

export function cellName([row, column]: Cell): string {
  return `[${row},\u00a0${column}]`;
}

export function sizeName([height, width]: Size): string {
  return `${height}×${width}`;
}

/** As Python prints a shape: "(3, 4)", "(3,)". */
export function shapeName(shape: readonly number[]): string {
  return `(${shape.join(", ")}${shape.length === 1 ? "," : ""})`;
}

export function stateName(value: number): string {
  return value === 0 ? "dead" : "alive";
}

export function messageOf(cause: unknown): string {
  return cause instanceof Error ? cause.message : String(cause);
}
