// Section 4: broadcasting, and sums along an axis.

import type { Lesson } from "../lesson";
import { watch } from "../signal";
import { box } from "../widgets/box";
import { challenges, refused } from "../widgets/challenges";
import { choices, choicesFor } from "../widgets/choices";
import { fill, find } from "../widgets/dom";
import { Diagram } from "./shapes/diagram";

/** The shapes of `a` and `b`. */
const EXAMPLES = [
  { label: "a column and a row", value: "3, 1|4," },
  { label: "a table and a row", value: "3, 4|4," },
  { label: "the field and a scalar", value: "6, 8|" },
  { label: "no fit", value: "3, 4|3," },
  { label: "three axes", value: "2, 3, 4|3, 1" },
  { label: "all pairs of many", value: "100000, 1|100000," },
];
const OPERATIONS = [
  { label: "a + b", value: "none" },
  ...["0", "1", "2"].map((value) => ({ label: `sum along axis ${value}`, value })),
];
const KEEPDIMS = ["False", "True"].map((value) => ({ label: `keepdims=${value}`, value }));

export function shapes(root: HTMLElement, lesson: Lesson): void {
  freeShapes(find(root, ".operation"), lesson);
  shapeChallenges(find(root, ".puzzles"), lesson);
}

function freeShapes(root: HTMLElement, { engine, catalogue, settings }: Lesson): void {
  const { a, b, sum, keepdims } = settings;
  const diagram = new Diagram(root, catalogue.largestDrawn);
  const showExample = choices(find(root, ".examples"), EXAMPLES, (both) => {
    [a.value = "", b.value = ""] = both.split("|");
    sum.value = "none";
  });
  box(find(root, ".a", HTMLInputElement), a);
  box(find(root, ".b", HTMLInputElement), b);
  choicesFor(find(root, ".operations"), OPERATIONS, sum);
  choicesFor(find(root, ".keepdims"), KEEPDIMS, keepdims);

  watch([a, b, sum, keepdims], () => {
    const axis = sum.value === "none" ? null : Number(sum.value);
    const kept = keepdims.value === "True";
    const reply =
      axis === null
        ? engine.reply("add", { a: a.value, b: b.value })
        : engine.reply("sum", { a: a.value, axis, keepdims: kept });
    const errors = "answer" in reply ? reply.answer.outcome.errors : undefined;
    const rustSum = `a.sum_axis(Axis(${axis}))${kept ? `.insert_axis(Axis(${axis}))` : ""}`;
    showExample(axis === null ? `${a.value}|${b.value}` : null);
    find(root, ".keepdims").hidden = axis === null;
    find(root, "label:last-child").hidden = axis !== null;
    diagram.show("answer" in reply ? reply.answer : `error: ${reply.error}`, axis);
    fill(root, {
      numpy: axis === null ? "a + b" : `a.sum(axis=${axis}${kept ? ", keepdims=True" : ""})`,
      rust: axis === null ? "&a + &b" : rustSum,
      "numpy-error": errors?.numpy ?? "",
      "rust-error": errors ? `panicked: ${errors.rust}` : "",
    });
  });
}

function shapeChallenges(root: HTMLElement, { engine, catalogue, settings }: Lesson): void {
  const [diagram, all] = [new Diagram(root, catalogue.largestDrawn), catalogue.shapeChallenges];
  challenges(root, settings.shapes, {
    all: all.map(({ task, hint, solution, a }) => ({
      task: `\`a\` has the shape \`(${a})\`. ${task}`,
      hint,
      solution: `(${solution})`,
    })),
    judge(b, challenge) {
      const reply = engine.reply("shapeVerdict", { challenge, b });
      return "error" in reply ? refused(reply.error) : reply.answer;
    },
    show(b, challenge) {
      const reply = engine.reply("shapeAttempt", { challenge, b });
      diagram.show(b !== "" && "answer" in reply ? reply.answer : "", null);
    },
  });
}
