// Section 2: one generation of `slices`, in four figures that show the same field and cell.

import type { Lesson } from "../lesson";
import { watch } from "../signal";
import { find, setVariables } from "../widgets/dom";
import { light, twins } from "../widgets/twins";
import { oneRow } from "./eight-slices/one-row";
import { rule } from "./eight-slices/rule";
import { Scene } from "./eight-slices/scene";
import { sum } from "./eight-slices/sum";
import { windows } from "./eight-slices/windows";
import { undoButtons } from "./undo";

export function eightSlices(root: HTMLElement, lesson: Lesson): void {
  const scene = new Scene(lesson, twins(root, "direction", lesson.settings.view));
  const figures = [
    oneRow(find(root, ".one-row"), scene),
    windows(find(root, ".windows"), scene),
    sum(find(root, ".sum"), scene),
    rule(find(root, ".rule"), scene),
  ];
  undoButtons(root, lesson);
  // The views got their `data-direction` only now.
  light(root, "direction", [scene.direction.value]);
  watch([lesson.field, lesson.followed, scene.direction], () => {
    setVariables(root, { h: scene.size[0], w: scene.size[1] });
    for (const draw of figures) draw();
  });
}
