// All Undo buttons share one list of changes to the field.

import type { Lesson } from "../lesson";
import { watch } from "../signal";
import { findAll } from "../widgets/dom";

export function undoButtons(root: HTMLElement, lesson: Lesson): void {
  for (const button of findAll(root, ".undo")) {
    button.addEventListener("click", () => lesson.undo());
    watch([lesson.earlier], () => {
      button.setAttribute("aria-disabled", String(lesson.earlier.value.length === 0));
    });
  }
}
