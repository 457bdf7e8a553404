// A set of small tasks, with one box for the answer. sections/challenge-help.html is its other half.

import type { Challenge, Verdict } from "../engine/questions";
import type { Quiz } from "../settings";
import { Signal, watch } from "../signal";
import { box } from "./box";
import { choicesFor } from "./choices";
import { fill, find, findAll, withCode } from "./dom";

export interface Tasks {
  all: Challenge[];
  judge(answer: string, index: number): Verdict;
  /** Draws what the answer does. */
  show(answer: string, index: number, hinted: boolean): void;
}

export function challenges(root: HTMLElement, { open, answers }: Quiz, tasks: Tasks): void {
  const current = (): number => Number(open.value) - 1;
  const typed = new Signal("");
  const input = find(root, "input", HTMLInputElement);
  const hint = find(root, ".hint", HTMLDetailsElement);
  const verdict = find(root, ".verdict");
  const onward = find(root, ".onward");
  const numbers = answers.map((_, index) => ({ value: `${index + 1}`, label: `${index + 1}` }));
  choicesFor(find(root, ".numbers"), numbers, open);
  box(input, typed);

  function draw(): void {
    const answer = answers[current()]?.value ?? "";
    const { solved, message } = tasks.judge(answer, current());
    if (typed.value !== answer) typed.value = answer;
    tasks.show(answer, current(), hint.open);
    verdict.replaceChildren(...withCode(answer === "" ? "Type your answer in the box." : message));
    verdict.classList.toggle("solved", solved);
    onward.hidden = !solved || current() === answers.length - 1;
  }

  function next(): void {
    open.value = String(current() + 2);
    input.focus();
  }

  watch([open], () => {
    const { task = "", hint: advice = "", solution = "" } = tasks.all[current()] ?? {};
    hint.open = find(root, ".solution", HTMLDetailsElement).open = false;
    find(root, ".task").replaceChildren(...withCode(task));
    find(hint, "p").replaceChildren(...withCode(advice));
    fill(root, { solution });
    draw();
  });
  typed.listen(() => {
    const answer = answers[current()];
    if (answer && answer.value !== typed.value) answer.value = typed.value;
  });
  answers.forEach((answer, index) =>
    answer.listen(() => {
      const { solved } = tasks.judge(answer.value, index);
      findAll(root, ".numbers button")[index]?.classList.toggle("solved", solved);
      draw();
    }),
  );
  hint.addEventListener("toggle", draw);
  onward.addEventListener("click", next);
  input.addEventListener("keydown", ({ key }) => {
    if (key === "Enter" && !onward.hidden) next();
  });
}

export function refused(error: string): Verdict {
  return { solved: false, message: `error: ${error}` };
}
