// The page and the command make the same field of a picture.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";

import { FRESH_PAGE, read, REPOSITORY } from "../build/paths";
import { engineOf } from "./freshness";
import { run } from "./judges/run";
import { greyPng } from "./samples";

test("a smooth fade, whose scaling meets exact halves", async () => {
  const fade = greyPng(
    1200,
    1600,
    (row, column) => Math.floor(row / -4.7) + Math.floor(column / 6),
  );
  const engine = await engineOf(read(FRESH_PAGE), "simd");
  const { field } = engine.reply("file", { name: "fade.png", length: fade.length }, fade).answer;
  const command = join(REPOSITORY, "target", "debug", "veclife");
  const [cells] = run(command, ["run", "--fit", "600x600", "-k", "0", "--to", "json"], fade);
  assert.ok(String(cells.map((row) => row.join(""))) === String(field.cells));
});
