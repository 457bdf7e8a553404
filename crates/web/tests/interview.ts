// Asks one build about everything that the page can show.

import type { Engine } from "../page/engine/instance";
import type { Catalogue, Question, Topic } from "../page/engine/questions";
import { randomField, randomSlice, sampleFiles, seeded } from "./samples";

/** Returns each question with its answer, both as text. */
export function interview(engine: Engine, catalogue: Catalogue): Map<string, string> {
  const answers = new Map<string, string>();
  const ask = <T extends Topic>(topic: T, question: Question<T>, file?: Uint8Array): void => {
    const reply = engine.reply(topic, question, file);
    const timeless = JSON.stringify(reply, (key, value: unknown) =>
      key === "seconds" ? 0 : value,
    );
    answers.set(`${topic} ${JSON.stringify(question)}`, timeless);
  };
  const random = seeded(1);
  const cells = randomField(random, 6, 8);
  const { demos, methods, mistakes, challenges } = catalogue;

  ask("catalogue", {});
  for (const { name } of [...demos, { name: "unknown" }]) ask("demo", { name });
  for (const { name } of mistakes) ask("mistake", { name, cells: null });
  for (const { name: method } of methods) ask("race", { method, side: 100, generations: 20 });
  for (const field of [["1"], cells, randomField(random, 23, 70)]) {
    for (const { name: method } of methods) ask("evolve", { cells: field, generations: 9, method });
    for (const { name } of mistakes) ask("mistake", { name, cells: field });
    ask("explain", { cells: field, centre: null });
    ask("trace", { cells: field, centre: null });
  }

  const typos = [
    "",
    "1..3",
    "[1, 2]",
    "1.5",
    "01",
    "x",
    "1:2:3:4",
    "9999999999",
    "padded[1",
    "1".repeat(999),
  ];
  for (const text of [...typos, ...Array.from({ length: 500 }, () => randomSlice(random))]) {
    ask("slice", { cells, text, challenge: random(challenges.length) });
  }
  challenges.forEach(({ solution: text }, challenge) => {
    ask("target", { cells, challenge });
    ask("slice", { cells, text, challenge });
  });

  const shapes = ["3, 1", "(4,)", "3, 4", "2, 4, 1", "3, 1, 2", "100000, 1", "", "0", "1,1,1,1,1"];
  for (const a of shapes) {
    for (const b of shapes) ask("add", { a, b });
    for (const axis of [0, 1, 2]) ask("sum", { a, axis, keepdims: axis === 1 });
    catalogue.shapeChallenges.forEach((_, challenge) => {
      ask("shapeAttempt", { challenge, b: a });
      ask("shapeVerdict", { challenge, b: a });
    });
  }

  for (const field of ["010-011", "010-01", "012", "", "1".repeat(5000)]) ask("link", { field });
  for (const [name, bytes] of sampleFiles()) ask("file", { name, length: bytes.length }, bytes);
  ask("file", { name: "huge\n", length: 2 ** 40 });
  return answers;
}
