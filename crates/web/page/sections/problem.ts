// Section 1: draw, pick a demo, play, step and go back.

import { cellCount, sizeOf } from "../cells";
import type { Rows } from "../engine/questions";
import { FIRST_FIELD, type Lesson } from "../lesson";
import { watch } from "../signal";
import { Board } from "../widgets/board";
import { byName, choices } from "../widgets/choices";
import { fill, find } from "../widgets/dom";
import { Player } from "../widgets/player";
import { drawable } from "../widgets/pointing";
import { numeral, sizeName } from "../wording";

export function problem(root: HTMLElement, lesson: Lesson): void {
  const { timeline, catalogue } = lesson;
  const cells = (): Rows => timeline.now.value.cells;
  const board = new Board(find(root, ".field"));
  const player = new Player(find(root, ".player"), {
    position: () => timeline.now.value.generation,
    last: () => Infinity,
    goTo: (generation) => timeline.goTo(generation),
    stepsPerSecond: () => pace(cells()),
  });

  const demos = [{ value: "", label: "start" }, ...byName(catalogue.demos)];
  const showDemo = choices(find(root, ".demos"), demos, (name) => {
    if (name === "") lesson.load(FIRST_FIELD);
    else lesson.loadDemo(name);
  });
  drawable(board, cells, (cell, value) => {
    player.pause();
    lesson.centre = cell;
    timeline.draw(cell, value);
  });
  find(root, ".clear").addEventListener("click", () => {
    lesson.load(cells().map((row) => "0".repeat(row.length)));
  });

  watch([lesson.demo], () => {
    player.pause();
    const demo = catalogue.demos.find(({ name }) => name === lesson.demo.value);
    showDemo(demo?.name ?? (String(cells()) === String(FIRST_FIELD) ? "" : null));
    fill(root, { summary: demo ? `${demo.summary}.` : "" });
  });
  watch([timeline.now], () => {
    const { generation, population } = timeline.now.value;
    board.draw("The field", cells());
    fill(root, {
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
