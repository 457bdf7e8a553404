// The wrong code that the page shows, run: it must give the wrong answer that the page shows.

import assert from "node:assert/strict";
import { test } from "node:test";

import { changed, MISTAKES } from "../build/mistakes";
import { FRESH_PAGE, read, REPOSITORY } from "../build/paths";
import { engineOf } from "./freshness";
import { python, rust } from "./judges/run";

const engine = await engineOf(read(FRESH_PAGE), "simd");
const source = (change) => changed(read(REPOSITORY, change.file), change);
/** Each mistake's example, up to its last generation. */
const examples = engine.ask("catalogue", {}).mistakes.map(({ name }) => {
  const { frames } = engine.ask("mistake", { name, cells: null });
  const [inPython, inRust] = MISTAKES[name];
  const [cells, k, answer] = [
    frames[0].right.cells,
    frames.length - 1,
    frames.at(-1).wrong.population,
  ];
  return { name, inPython, inRust, cells, k, answer };
});

test("in Python", () => {
  const questions = examples.map(({ inPython, cells, k }) => {
    const method = { block: "in-place", retur: "in-place", "new: ": "loops" }[
      inPython.right.slice(0, 5)
    ];
    const rows = cells.join("\n").replaceAll("0", ".").replaceAll("1", "#");
    return [
      source(inPython),
      method ?? "slices",
      `${cells.length} ${cells[0].length} ${k}\n${rows}`,
    ];
  });
  assert.deepEqual(
    python("numpy_mistakes.py", questions),
    examples.map(({ answer }) => answer),
  );
});

test("in Rust", () => {
  const compiled = examples.filter(({ inRust }) => !inRust.refused);
  const programs = compiled.map(({ inRust, cells, k }, index) => {
    const start = `let (mut field, k) = (array![${cells.map((row) => `[${[...row]}]`)}], ${k});`;
    // The files that need the rest of the library give only their wrong lines.
    const [items, body] = {
      "src/field.rs": [
        `impl Field { fn population(&self) -> usize { ${inRust.wrong} } }`,
        "field = pad(field); for _ in 0..k { slices::step(&mut field) } Field { padded: field }.population()",
      ],
      "src/methods/mod.rs": ["", `let padded = &mut pad(field); ${inRust.wrong} } alive(padded)`],
    }[inRust.file] ?? [
      `mod wrong {\n${source(inRust)}}`,
      "for _ in 0..k { wrong::step(field.view_mut()) } alive(&field)",
    ];
    return `mod case${index} { use super::*; ${items} pub fn answer() -> usize { ${start} ${body} } }`;
  });
  const calls = compiled.map((_, index) => `println!("{}", case${index}::answer());`).join("");
  const slices = `mod slices {\n${read(REPOSITORY, "src/slices.rs")}}`;
  assert.deepEqual(
    rust("ndarray_mistakes.rs", [slices, ...programs, `fn main() { ${calls} }`].join("\n")),
    compiled.map(({ answer }) => answer),
  );
});

test("the compiler refuses the others, with the error that the page names", () => {
  for (const { inRust } of examples.filter(({ inRust }) => inRust.refused)) {
    const program = `mod wrong {\n${source(inRust)}} fn main() {}`;
    assert.throws(
      () => rust("ndarray_mistakes.rs", program),
      new RegExp(`error\\[${inRust.refused}`),
    );
  }
});
