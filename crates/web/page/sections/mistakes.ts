// Section 6: a wrong program beside the right one.

import { sizeOf, valueAt } from "../cells";
import type { Comparison, Frame } from "../engine/questions";
import type { Lesson } from "../lesson";
import { watch } from "../signal";
import { byName, choices } from "../widgets/choices";
import { fill, find, findAll, setVariables } from "../widgets/dom";
import { Grid } from "../widgets/grid";
import { Player } from "../widgets/player";
import { counted, numeral } from "../wording";

const GENERATIONS_PER_SECOND = 2;
const PLACES = [
  { value: "example", label: "on its example" },
  { value: "field", label: "on your field" },
];

export function mistakes(root: HTMLElement, lesson: Lesson): void {
  const { engine, catalogue, field } = lesson;
  const { mistake, on, frame: chosen } = lesson.settings;
  const usesOwnField = (): boolean => on.value === "field" && lesson.isSmall(field.value);
  const ask = (): Comparison =>
    engine.ask("mistake", { name: mistake.value, cells: usesOwnField() ? field.value : null });
  let comparison = ask();
  const last = (): number => comparison.frames.length - 1;
  const generation = (): number =>
    chosen.value === ""
      ? (comparison.firstDifference ?? 0)
      : Math.min(Number(chosen.value), last());

  const right = new Grid(find(root, ".right-field"));
  const wrong = new Grid(find(root, ".wrong-field"));
  const player = new Player(find(root, ".player"), {
    position: generation,
    last,
    goTo: (position) => (chosen.value = String(position)),
    stepsPerSecond: () => GENERATIONS_PER_SECOND,
  });
  const showName = choices(find(root, ".names"), byName(catalogue.mistakes), (name) => {
    mistake.value = name;
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    chosen.value = "0";
    player.play();
  });
  const showPlace = choices(find(root, ".places"), PLACES, (place) => (on.value = place));

  chosen.listen(() => {
    const frame = comparison.frames[generation()];
    if (!frame) return;
    const [h, w] = sizeOf(frame.differs);
    setVariables(root, { h, w });
    right.draw("The right field", frame.right.cells, (cell) => ({
      differs: valueAt(frame.differs, cell) === 1,
    }));
    wrong.draw("The wrong field", frame.wrong.cells, (cell) => ({
      [valueAt(frame.wrong.cells, cell) === 1 ? "extra" : "missing"]:
        valueAt(frame.differs, cell) === 1,
    }));
    fill(root, {
      right: numeral(frame.right.population),
      wrong: numeral(frame.wrong.population),
      says: `Generation ${generation()}: ${difference(frame)} ${firstDifference(comparison)}`,
    });
    player.refresh();
  });

  function compare(): void {
    comparison = ask();
    player.pause();
    showName(mistake.value);
    showPlace(usesOwnField() ? "field" : "example");
    for (const code of findAll(root, "[data-mistake]")) {
      code.hidden = code.dataset.mistake !== mistake.value;
    }
    const limit = counted(catalogue.mostSmallCells, "cell");
    const refused = on.value === "field" && !usesOwnField();
    fill(root, {
      summary: catalogue.mistakes.find(({ name }) => name === mistake.value)?.summary ?? "",
      cause: comparison.cause,
      cure: comparison.cure,
      "too-large": refused
        ? `Your field has more than ${limit}, so this is the mistake’s example.`
        : "",
    });
    chosen.value = "";
  }
  watch([mistake, on], compare);
  field.listen(() => {
    if (on.value === "field") compare();
  });
}

function difference({ differing, right, wrong }: Frame): string {
  if (differing > 0) return `the fields differ in ${counted(differing, "cell")}.`;
  if (right.population === wrong.population) return "the fields are the same.";
  return "the fields are the same, but the counts are not.";
}

function firstDifference({ firstDifference, frames }: Comparison): string {
  if (firstDifference !== null) return `The mistake first shows in generation ${firstDifference}.`;
  return `This field hides the mistake for all ${counted(frames.length - 1, "generation")}.`;
}
