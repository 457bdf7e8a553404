// Section 5: the two-bit method, one visit at a time.

import { cellCount, cellsOf, clamped, minus, plus, sizeOf, valueAt } from "../cells";
import type { Cell, Rows, Trace } from "../engine/questions";
import type { Lesson } from "../lesson";
import { watch } from "../signal";
import { element, fill, find, setVariables } from "../widgets/dom";
import { Grid } from "../widgets/grid";
import { Player } from "../widgets/player";
import { choosable } from "../widgets/pointing";
import { light } from "../widgets/twins";
import { cellName, counted, stateName } from "../wording";
import { followedCell, partControls } from "./part";

const VISITS_PER_SECOND = 3;

/** Step 0 is the start. Then comes one step for each cell, and then the shift. */
interface Stage {
  board: Rows;
  visited: Cell | null;
  /** The `data-line` of the code that has just run. */
  lines: string[];
  says: string;
}

export function twoBits(root: HTMLElement, lesson: Lesson): void {
  const ask = (): Trace =>
    lesson.engine.ask("trace", { cells: lesson.field.value, centre: lesson.centre });
  const { fates } = lesson.catalogue;
  let trace = ask();
  const { step } = lesson.settings;
  const width = (): number => sizeOf(trace.before)[1];
  const last = (): number => cellCount(trace.before) + 1;
  const stepAt = ([row, column]: Cell): number => row * width() + column + 1;
  const position = (): number =>
    step.value === ""
      ? stepAt(followedCell(lesson, trace.window, trace.before, trace.after))
      : Math.min(Number(step.value), last());
  const showPart = partControls(find(root, ".part"), lesson);

  const grid = new Grid(find(root, ".codes"));
  const placeBlock = grid.overlay("window");
  const placeRing = grid.overlay("ring");
  const player = new Player(find(root, ".player"), {
    position,
    last,
    goTo: (position) => (step.value = String(position)),
    stepsPerSecond: () => VISITS_PER_SECOND,
  });
  choosable(
    grid,
    () => {
      const nearestVisit = Math.max(1, Math.min(position(), last() - 1));
      return stage(trace, nearestVisit, fates).visited ?? [0, 0];
    },
    (cell) => {
      player.pause();
      step.value = String(stepAt(cell));
    },
  );
  find(root, "tbody").append(...fates.map(legendRow));

  step.listen(() => {
    const { board, visited, lines, says } = stage(trace, position(), fates);
    const done = position();
    grid.draw("The board", board, (cell) => ({ ahead: stepAt(cell) > done }));
    if (visited) {
      const first = clamped(minus(visited, [1, 1]), grid.size);
      placeBlock(first, plus(minus(clamped(plus(visited, [1, 1]), grid.size), first), [1, 1]));
    } else {
      placeBlock(null);
    }
    placeRing(visited);
    light(root, "line", lines);
    light(root, "code", visited ? [String(valueAt(board, visited))] : []);
    fill(root, { says });
    player.refresh();
  });
  watch([lesson.field, lesson.followed], () => {
    trace = ask();
    player.pause();
    setVariables(root, { w: width() });
    showPart(trace.window, trace.before);
    step.value = "";
  });
}

function stage(trace: Trace, step: number, fates: string[]): Stage {
  if (step === 0) {
    const says = "No cell has been visited yet. Every bit 1 is clear, so the codes are 0 and 1.";
    return { board: trace.before, visited: null, lines: [], says };
  }
  if (step > cellCount(trace.before)) {
    const says =
      "The shift drops bit 0 and moves bit 1 into its place. This is the next generation.";
    return { board: trace.after, visited: null, lines: ["shift"], says };
  }
  const width = sizeOf(trace.before)[1];
  const visited: Cell = [Math.floor((step - 1) / width), (step - 1) % width];
  const board = trace.encoded.map((row, index) => {
    const done = Math.max(0, step - index * width);
    return row.slice(0, done) + (trace.before[index] ?? "").slice(done);
  });
  const code = valueAt(board, visited);
  const set = valueAt(trace.after, visited) === 1;
  const neighbours = valueAt(trace.neighbours, visited);
  const block = cellsOf([3, 3]).map((cell) =>
    valueAt(trace.before, plus(visited, minus(cell, [1, 1]))),
  );
  const unseen = neighbours + valueAt(trace.before, visited) - block.filter(Boolean).length;
  const says =
    `Cell ${cellName(plus(visited, trace.window.corner))} is ` +
    `${stateName(valueAt(trace.before, visited))} and has ` +
    `${counted(neighbours, "live neighbour")}${unseen > 0 ? ` (${unseen} outside this part)` : ""}, so it ${fates[code]}. ` +
    `Bit 1 ${set ? "is set" : "stays clear"}, and the code is ${code}.`;
  return { board, visited, lines: set ? ["count", "set"] : ["count"], says };
}

function legendRow(fate: string, code: number): HTMLElement {
  const sample = new Grid(element("div", { class: "codes" }));
  sample.draw(`Code ${code}`, [String(code)]);
  const columns = [sample.element, String(code >> 1), String(code & 1), fate];
  return element(
    "tr",
    { "data-code": String(code) },
    ...columns.map((column) => element("td", {}, column)),
  );
}
