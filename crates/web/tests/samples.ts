// Inputs for the freshness check and the tests. The same seed always gives the same ones.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { crc32, deflateSync } from "node:zlib";

import type { Rows } from "../page/engine/questions";
import { REPOSITORY } from "../build/paths";

/** Gives a whole number from 0 up to its argument. */
export type Random = (below: number) => number;

export function seeded(seed: number): Random {
  let state = seed;
  return (below) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * below);
  };
}

export function randomField(random: Random, height: number, width: number): Rows {
  return Array.from({ length: height }, () =>
    Array.from({ length: width }, () => random(2)).join(""),
  );
}

/** Mostly two ranges, with bounds on both sides of every edge of a small array. */
export function randomSlice(random: Random): string {
  const pick = (...texts: string[]): string => texts[random(texts.length)] ?? "";
  const small = (): string => String(random(15) - 7);
  const bound = (): string =>
    pick(
      "",
      "",
      small(),
      small(),
      small(),
      String(random(31) - 15),
      pick("None", "h", "w + 1", "-h-1", "999"),
    );
  const step = (): string =>
    pick("", "", "", ":-1", ":-1", ":2", ":-2", `:${small()}`, pick(":", ":None", ":-99"));
  const part = (): string =>
    random(6) > 0 ? `${bound()}:${bound()}${step()}` : pick(small(), small(), "None", "...");
  const count = Number(pick("1", "2", "2", "2", "2", "2", "2", "3"));
  return Array.from({ length: count }, part).join(pick(",", ", ")) + pick("", "", "", ",");
}

const TEXTS = {
  "glider.rle": "x = 3, y = 3\nbo$2bo$3o!",
  "bounded.rle": "x = 3, y = 1, rule = B3/S23:P7,5\n3o!",
  "highlife.rle": "x = 3, y = 1, rule = B36/S23\n3o!",
  "huge.rle": "x = 100000, y = 100000\no!",
  "long.rle": "x = 601, y = 1\n601o!",
  "glider.cells": "!Name: glider\n.O.\n..O\nOOO\n",
  "glider.lif": "#Life 1.06\n1 0\n2 1\n0 2\n1 2\n2 2\n",
  "problem.txt": "2 3 4\n##.\n.##\n",
  "labelled.csv": "a,b,c\n0,1,0\n1,1,0\n",
  "ragged.txt": "##.\n#.\n",
  "lists.json": "[[0, 1, 1], [1, 1, 0]]",
  "two.json": "[[0, 2]]",
  "nothing.json": "[]",
  "empty.txt": "",
  "flat.txt": "0 3 4\n###\n",
  "letter.txt": "Dear reader,\n",
  "animation.gif": "GIF89a\x01\0\x01\0",
};

/** A grey PNG. Without `level` it has only its header. */
export function greyPng(
  height: number,
  width: number,
  level?: (row: number, column: number) => number,
): Buffer {
  const word = (value: number): Buffer => Buffer.from(value.toString(16).padStart(8, "0"), "hex");
  const chunk = (kind: string, data: Buffer): Buffer[] => {
    const body = Buffer.concat([Buffer.from(kind), data]);
    return [word(data.length), body, word(crc32(body))];
  };
  // Each row starts with a 0, for "no filter".
  const rows = Buffer.alloc(level ? height * (width + 1) : 0).map((_, at) => {
    const column = (at % (width + 1)) - 1;
    return column < 0 ? 0 : (level?.(Math.floor(at / (width + 1)), column) ?? 0);
  });
  return Buffer.concat([
    Buffer.from("\x89PNG\r\n\x1a\n", "latin1"),
    ...chunk("IHDR", Buffer.concat([word(width), word(height), Buffer.of(8, 0, 0, 0, 0)])),
    ...chunk("IDAT", deflateSync(rows)),
    ...chunk("IEND", Buffer.of()),
  ]);
}

/** A good and a bad file of each kind, by name. */
export function sampleFiles(): Map<string, Uint8Array> {
  const files = new Map<string, Uint8Array>(
    Object.entries(TEXTS).map(([name, text]) => [name, Buffer.from(text)]),
  );
  const header = "{'descr': '|u1', 'fortran_order': False, 'shape': (2, 3), }".padEnd(117);
  const binaries = {
    "array.npy": Buffer.from(
      `\x93NUMPY\x01\x00\x76\x00${header}\n\x00\x01\x01\x01\x01\x00`,
      "latin1",
    ),
    "landscape.png": readFileSync(join(REPOSITORY, "notebooks", "landscape.png")),
    "halves.jpg": readFileSync(
      join(REPOSITORY, "crates/formats/tests/formats/left_half_black.jpg"),
    ),
  };
  for (const [name, bytes] of Object.entries(binaries)) {
    files.set(name, bytes).set(`cut-${name}`, bytes.subarray(0, bytes.length / 2));
  }
  return files.set("vast.png", greyPng(9000, 9000));
}
