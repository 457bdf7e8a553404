// Broadcasting and sums, against real numpy and real ndarray.

import assert from "node:assert/strict";
import { test } from "node:test";

import { FRESH_PAGE, read } from "../build/paths";
import { engineOf } from "./freshness";
import { python, rust } from "./judges/run";
import { seeded } from "./samples";

const engine = await engineOf(read(FRESH_PAGE), "simd");
const random = seeded(3);
const shape = (fewestAxes) =>
  Array.from({ length: fewestAxes + random(5 - fewestAxes) }, () => [1, 1, 2, 3, 4][random(5)]);
const cases = Array.from({ length: 3000 }, () => {
  const b = random(3) ? shape(0) : null;
  const [a, axis, keepdims] = [shape(b ? 0 : 1), random(3), !random(2)];
  const operation = b
    ? engine.ask("add", { a: String(a), b: String(b) })
    : engine.ask("sum", { a: String(a), axis, keepdims });
  return { a, b, axis, keepdims, what: JSON.stringify([a, b, axis, keepdims]), ...operation };
});

test("shapes, values and errors are numpy's, and the lit cells add up to their result", () => {
  const answers = python(
    "numpy_shapes.py",
    cases.map(({ what }) => JSON.parse(what)),
  );
  assert.ok(cases.filter(({ outcome }) => outcome.errors).length > 500);
  cases.forEach(({ what, outcome, drawn }, index) => {
    if (outcome.errors) return assert.equal(outcome.errors.numpy, answers[index], what);
    const [shape, values] = answers[index];
    assert.deepEqual(outcome.shape, shape, what);
    if (drawn.length === 0) return;
    const sums = values.map(() => 0);
    for (const operand of drawn.slice(0, -1)) {
      operand.values.forEach((value, place) => (sums[operand.targets[place]] += value));
    }
    assert.deepEqual([drawn.at(-1).values, sums], [values, values], what);
  });
});

test("the Rust beside them gives that shape, or that panic", () => {
  const some = cases.slice(0, 100);
  const array = (shape) => `Array::<f64, _>::zeros(${shape.length > 0 ? `[${shape}]` : "()"})`;
  const code = some.map(({ a, b, axis, keepdims }) => {
    const sum = `${array(a)}.sum_axis(Axis(${axis}))${keepdims ? `.insert_axis(Axis(${axis}))` : ""}`;
    return `|| (${b ? `&${array(a)} + &${array(b)}` : sum}).shape().to_vec()`;
  });
  assert.deepEqual(
    some.map(({ outcome }) => outcome.shape ?? outcome.errors.rust),
    rust("ndarray_shapes.rs", `const CASES: &[fn() -> Vec<usize>] = &[${code}];`),
  );
});
