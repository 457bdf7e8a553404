// Small tasks that one slice solves.

import type { Lesson } from "../../lesson";
import { choices } from "../../widgets/choices";
import { fill, find, findAll, withCode } from "../../widgets/dom";
import { Workbench } from "./workbench";

export function challenges(root: HTMLElement, { engine, catalogue }: Lesson): void {
  const answers = catalogue.challenges.map(() => "");
  let current = 0;

  const workbench = new Workbench(root, engine, (text) => {
    answers[current] = text;
    draw();
  });
  const numbers = answers.map((_, index) => ({ value: index, label: String(index + 1) }));
  const showNumber = choices(find(root, ".numbers"), numbers, open);
  const hint = find(root, ".hint", HTMLDetailsElement);
  const solution = find(root, ".solution", HTMLDetailsElement);
  const verdict = find(root, ".verdict");
  const onward = find(root, ".onward");

  function open(index: number): void {
    const challenge = catalogue.challenges[index];
    if (!challenge) return;
    current = index;
    hint.open = solution.open = false;
    showNumber(index);
    fill(root, { task: challenge.task, solution: `padded[${challenge.solution}]` });
    find(hint, "p").replaceChildren(
      ...withCode(`The dots mark the cells to select. ${challenge.hint}`),
    );
    draw();
  }

  function draw(): void {
    const text = answers[current] ?? "";
    const slice = workbench.show(text, current, hint.open);
    const solved = typeof slice !== "string" && slice.verdict?.solved === true;
    const message = typeof slice === "string" ? `error: ${slice}` : (slice.verdict?.message ?? "");
    verdict.replaceChildren(...withCode(text === "" ? "Type your answer in the box." : message));
    verdict.classList.toggle("solved", solved);
    findAll(root, ".numbers button")[current]?.classList.toggle("solved", solved);
    onward.hidden = !solved || current === answers.length - 1;
  }

  function next(): void {
    open(current + 1);
    workbench.input.focus();
  }

  hint.addEventListener("toggle", draw);
  onward.addEventListener("click", next);
  workbench.input.addEventListener("keydown", ({ key }) => {
    if (key === "Enter" && !onward.hidden) next();
  });
  open(0);
}
