// The wrong code that the page shows, run: it must give the wrong answer that the page shows.
// With its cure applied, it must give the right one.

import assert from "node:assert/strict";
import { test } from "node:test";

import { changed, MISTAKES } from "../build/mistakes";
import { FRESH_PAGE, read, REPOSITORY } from "../build/paths";
import { CURES } from "./cures";
import { engineOf } from "./freshness";
import { python, rust } from "./judges/run";

const engine = await engineOf(read(FRESH_PAGE), "simd");
const source = (change) => changed(read(REPOSITORY, change.file), change);
/** Each mistake's example, up to its last generation. */
const examples = engine.ask("catalogue", {}).mistakes.map(({ name }) => {
  const { frames, cure } = engine.ask("mistake", { name, cells: null });
  const [python, rust] = MISTAKES[name];
  const { right, wrong } = frames.at(-1);
  const [cells, k] = [frames[0].right.cells, frames.length - 1];
  return { name, cure, python, rust, cells, k, right: right.population, wrong: wrong.population };
});

/** Each wrong program that compiles, and each cured one, with the answer that it must give. */
function programs(language) {
  return examples.flatMap(({ name, cure, [language]: change, cells, k, right, wrong }) => {
    const cures = CURES[name].filter((cure) => cure[language]);
    assert.ok(cures.length > 0, `${name} has no cure in ${language}`);
    assert.notEqual(right, wrong, name);
    const cured = cures.map(({ words, [language]: edits }) => {
      assert.ok(cure.includes(words), `the cure of ${name} does not say ${words}`);
      const code = edits.reduce((code, [from, to]) => code.replace(from, to), change.wrong);
      return { change: { ...change, wrong: code }, cells, k, answer: right };
    });
    return change.refused ? cured : [{ change, cells, k, answer: wrong }, ...cured];
  });
}

test("in Python", () => {
  const all = programs("python");
  const questions = all.map(({ change: inPython, cells, k }) => {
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
    all.map(({ answer }) => answer),
  );
});

test("in Rust", () => {
  const compiled = programs("rust");
  const modules = compiled.map(({ change: inRust, cells, k }, index) => {
    const start = `let (mut field, k) = (array![${cells.map((row) => `[${[...row]}]`)}], ${k});`;
    const whole = `mod changed {\n${source(inRust)}}`;
    // The files that need the rest of the library give only their wrong lines.
    const [items, body] = {
      "src/field.rs": [
        `struct Field { padded: Array2<u8> } impl Field { fn population(&self) -> usize { ${inRust.wrong} } }`,
        "field = pad(field); for _ in 0..k { slices::step(&mut field) } Field { padded: field }.population()",
      ],
      "src/methods/mod.rs": ["", `let padded = &mut pad(field); ${inRust.wrong} } alive(padded)`],
      "src/methods/in_place.rs": [
        whole,
        "for _ in 0..k { changed::step(field.view_mut()) } alive(&field)",
      ],
    }[inRust.file] ?? [
      whole,
      "field = pad(field); for _ in 0..k { changed::step(&mut field) } alive(&field)",
    ];
    return `mod case${index} { use super::*; ${items} pub fn answer() -> usize { ${start} ${body} } }`;
  });
  const calls = compiled.map((_, index) => `println!("{}", case${index}::answer());`).join("");
  const slices = `mod slices {\n${read(REPOSITORY, "src/slices.rs")}}`;
  assert.deepEqual(
    rust("ndarray_mistakes.rs", [slices, ...modules, `fn main() { ${calls} }`].join("\n")),
    compiled.map(({ answer }) => answer),
  );
});

test("the compiler refuses the others, with the error that the page names", () => {
  for (const { rust: inRust } of examples.filter(({ rust }) => rust.refused)) {
    const program = `mod wrong {\n${source(inRust)}} fn main() {}`;
    assert.throws(
      () => rust("ndarray_mistakes.rs", program),
      new RegExp(`error\\[${inRust.refused}`),
    );
  }
});
