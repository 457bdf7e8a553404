// Section 1: draw, pick a demo, play, step and go back.

import { blank, cellCount, sizeOf } from "../cells";
import type { Rows } from "../engine/questions";
import { FIRST_FIELD, type Lesson } from "../lesson";
import { watch } from "../signal";
import { beginning } from "../timeline";
import { Board } from "../widgets/board";
import { byName, choices } from "../widgets/choices";
import { fill, find } from "../widgets/dom";
import { Player } from "../widgets/player";
import { drawable } from "../widgets/pointing";
import { numeral, sizeName } from "../wording";
import { undoButtons } from "./undo";

export function problem(root: HTMLElement, lesson: Lesson): void {
  const { timeline, catalogue } = lesson;
  const cells = (): Rows => timeline.now.value.cells;
  const board = new Board(find(root, ".field"));
  const player = new Player(find(root, ".player"), {
    position: () => timeline.now.value.generation,
    last: () => Infinity,
    goTo: (generation) => lesson.goTo(generation),
    stepsPerSecond: () => pace(cells()),
  });

  const demos = [{ value: "", label: "start" }, ...byName(catalogue.demos)];
  const showDemo = choices(find(root, ".demos"), demos, (name) => {
    if (name === "") lesson.load(beginning(FIRST_FIELD));
    else lesson.load(beginning(lesson.engine.ask("demo", { name }).cells, name));
  });
  drawable(board, {
    field: cells,
    corner: () => [0, 0],
    draw(drawn, value, startsStroke) {
      lesson.centre = drawn.at(-1) ?? null;
      lesson.draw(drawn, value, startsStroke);
    },
  });
  find(root, ".clear").addEventListener("click", () => {
    lesson.load(beginning(blank(sizeOf(cells()))));
  });
  undoButtons(root, lesson);

  lesson.earlier.listen(() => player.pause());
  watch([timeline.now], () => {
    const { start, demo, marks, generation, population } = timeline.now.value;
    const shown = catalogue.demos.find(({ name }) => name === demo && marks.length === 0);
    const isFirst =
      marks.length === 0 && lesson.isSmall(start) && String(start) === String(FIRST_FIELD);
    const waiting = marks.find(([drawn]) => drawn > generation);
    showDemo(shown?.name ?? (isFirst ? "" : null));
    board.draw("The field", cells());
    fill(root, {
      summary: shown ? `${shown.summary}.` : "",
      waiting: waiting ? `What you drew in generation ${waiting[0]} comes back there.` : "",
      generation: numeral(generation),
      population: numeral(population),
      size: sizeName(sizeOf(cells())),
    });
    player.refresh();
  });
}

/** Generations a second: on a small field the eye follows single cells, so it goes slowly. */
export function pace(cells: Rows): number {
  return Math.min(60, Math.max(4, Math.sqrt(cellCount(cells)) / 3));
}
