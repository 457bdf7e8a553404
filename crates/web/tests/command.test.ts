// The page and the command make the same field of a file, with the flags that the manual names.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";

import { FRESH_PAGE, read, REPOSITORY } from "../build/paths";
import { engineOf } from "./freshness";
import { run } from "./judges/run";
import { greyPng, sampleFiles } from "./samples";

const engine = await engineOf(read(FRESH_PAGE), "simd");

function assertSameField(kind, bytes) {
  const row = read(REPOSITORY, "docs/page.md")
    .split("\n")
    .find((line) => line.startsWith(`| ${kind} |`));
  const flags = /`(--.*)`/.exec(row)?.[1].split(" ") ?? [];
  const { field } = engine.reply("file", { name: kind, length: bytes.length }, bytes).answer;
  const command = join(REPOSITORY, "target", "debug", "veclife");
  const [cells] = run(command, ["run", ...flags, "-k", "0", "--to", "json"], bytes);
  assert.ok(String(cells.map((row) => row.join(""))) === String(field.cells), kind);
}

test("a pattern, a bounded one and an array", () => {
  const files = sampleFiles();
  assertSameField("A Life pattern", files.get("glider.rle"));
  for (const name of ["bounded.rle", "array.npy"]) {
    assertSameField("An array, or a pattern on a bounded plane", files.get(name));
  }
});

test("a smooth fade, whose scaling meets exact halves", () => {
  const fade = greyPng(
    1200,
    1600,
    (row, column) => Math.floor(row / -4.7) + Math.floor(column / 6),
  );
  assertSameField("A PNG or JPEG", fade);
});
