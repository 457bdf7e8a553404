// The translation, against real numpy and against real `s![]` that the Rust compiler has read.

import assert from "node:assert/strict";
import { before, test } from "node:test";

import { engineOf } from "./freshness";
import { FRESH_PAGE, read } from "../build/paths";
import { python, rust } from "./judges/run";
import { randomField, randomSlice, seeded } from "./samples";
import { FIRST_FIELD } from "../page/lesson";

const AGAINST_NUMPY = 10_000;
/** Fewer, because each is a macro to compile. */
const AGAINST_NDARRAY = 2_000;

let engine;
let cases;

before(async () => {
  engine = await engineOf(read(FRESH_PAGE), "simd");
  const random = seeded(2);
  cases = Array.from({ length: AGAINST_NUMPY }, () => {
    const [h, w] = [1 + random(7), 1 + random(9)];
    const [text, cells] = [randomSlice(random), randomField(random, h, w)];
    return { h, w, text, cells, slice: engine.reply("slice", { cells, text, challenge: null }) };
  });
});

/** As both judges print it: the shape, then each cell's place in the flattened array. */
function flattened({ shape, places }, w) {
  return [shape, places.map(([row, column]) => row * (w + 2) + column)];
}

test("the page selects what numpy selects, and refuses what numpy refuses", () => {
  const answers = python(
    "numpy_judge.py",
    cases.map(({ text, cells }) => [text, cells]),
  );
  assert.equal(answers.length, cases.length);
  cases.forEach(({ h, w, text, slice }, index) => {
    const [expected, what] = [answers[index], `padded[${text}] of a ${h}x${w} field`];
    if (typeof expected === "string") {
      assert.match(slice.error ?? "", /raises `(IndexError|ValueError)`/, what);
    } else {
      assert.equal(slice.error, undefined, what);
      const { selection, result } = slice.answer;
      assert.deepEqual([...flattened(selection, w), result.values.join("")], expected, what);
    }
  });
});

test("each s![] on the page compiles, and does what the page says", () => {
  const accepted = cases.filter(({ slice }) => slice.answer).slice(0, AGAINST_NDARRAY);
  const claims = accepted.flatMap(({ h, w, slice: { answer } }) => {
    const shown = answer.wordForWord.rust === answer.rust ? [answer] : [answer, answer.wordForWord];
    return shown.map(({ rust, selection }) => ({ h, w, rust, selection }));
  });
  assert.ok(claims.filter(({ selection }) => selection === null).length > 400, "some must panic");

  // One function for each case: the compiler takes minutes over a single function with them all.
  const lines = claims.map(
    ({ h, w, rust }, index) =>
      `fn case${index}() -> String { judge((${h + 2}, ${w + 2}), ${rust}.as_ref()) }`,
  );
  lines.push(`const CASES: &[fn() -> String] = &[${claims.map((_, index) => `case${index}`)}];`);
  const answers = rust("ndarray_judge.rs", lines.join("\n"));
  assert.equal(answers.length, claims.length);
  claims.forEach(({ h, w, rust, selection }, index) => {
    assert.deepEqual(
      selection && flattened(selection, w),
      answers[index],
      `${rust} of a ${h}x${w} field`,
    );
  });
});

const ask = (text, challenge = null) =>
  engine.reply("slice", { cells: FIRST_FIELD, text, challenge });

test("a translation keeps the reader's own style where it can", () => {
  const translations = {
    ":-2, 1:-1": "s![..-2, 1..-1]",
    "padded[ 2: , :w ]": "s![2.., ..8]",
    "3": "s![3, ..]",
    "[1:-1, 1:-1]": "s![1..-1, 1..-1]",
    "..., None, -1": "s![.., NewAxis, -1]",
    ":, ::-1": "s![.., ..;-1]",
    "5:1:-1, :": "s![2..6;-1, ..]",
    "-2:0:-1, -1:-4:-2": "s![1..-1;-1, -3..;-2]",
    "-100:3, 2:100": "s![..3, 2..]",
  };
  for (const [text, rust] of Object.entries(translations))
    assert.equal(ask(text).answer.rust, rust);
});

test("a slice that cannot be read is refused with its place and cause", () => {
  const refusals = {
    "1..-1": /^column 1: found "1\.\.", .* numpy writes `1:5:2`/,
    "1:2, [0, 1]": /^column 6: found "\[", .* is not a slice/,
    "padded[1:-1, 1:-1][::-1]": /^column 19: (?!.*A list)/,
    "h//2": /^column 2: .*Python can do more/,
    "1:2:3:4": /^column 6: found ":", expected `,` or the end/,
    "1:−1": /^column 3: found "−"/,
    "1.5": /^column 1: found "1.5", expected a whole number/,
    "01": /no 0 in front/,
    ":99999999999999999999": /expected at most 999999999/,
    ":999999999+999999999+999999999": /past the limit/,
    "padded[1": /^column 9: found the end/,
    ",": /^column 1: found ","/,
    ["-".repeat(100_000)]: /past the limit of 200 characters/,
  };
  for (const [text, message] of Object.entries(refusals)) assert.match(ask(text).error, message);
});

test("an empty result is explained", () => {
  assert.match(ask("1:-1:-1").answer.notes.join(), /starts at row 1 and counts down/);
  assert.match(ask("1:-1:-1", 5).answer.verdict.message, /starts at row 1 and counts down/);
});

test("a challenge takes any slice with the right cells, and says what is wrong with others", () => {
  const verdict = (text, challenge) => ask(text, challenge).answer.verdict.message;
  assert.equal(verdict("2:h+2, 2:100", 1), "Solved.");
  assert.equal(verdict("1:-1, 2:", 1), "Not yet: 8 cells missing, and 8 too many.");
  assert.equal(verdict("1:-1, 1:-1", 5), "These are the right cells, but in the wrong order.");
});

test("the challenges about neighbours ask for the views of slices.rs", () => {
  const { views } = engine.ask("explain", { cells: FIRST_FIELD, centre: null });
  const asked = engine.ask("catalogue", {}).challenges.flatMap(({ task, solution }) => {
    const view = views.find(({ direction }) => task.includes(`the ${direction} neighbours`));
    return view ? [[solution, view.numpy]] : [];
  });
  assert.equal(asked.length, 2);
  for (const [solution, numpy] of asked) assert.equal(solution, numpy);
});
