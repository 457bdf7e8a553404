// Section 3: a numpy slice, the cells that it selects and its twin in Rust.

import type { Selection, Slice } from "../engine/questions";
import type { Lesson } from "../lesson";
import { watch } from "../signal";
import { choices } from "../widgets/choices";
import { element, fill, find, withCode } from "../widgets/dom";
import { Grid } from "../widgets/grid";
import { counted } from "../wording";
import { challenges } from "./slices-to-try/challenges";
import { Workbench } from "./slices-to-try/workbench";

const EXAMPLES = [
  { label: "north", value: ":-2, 1:-1" },
  { label: "one row", value: "3" },
  { label: "with a step", value: "::2, 1::2" },
  { label: "mirrored", value: ":, ::-1" },
  { label: "negative step", value: "4:1:-1, 1:-1" },
  { label: "out of range", value: "1:5, 2:100" },
];

export function slicesToTry(root: HTMLElement, lesson: Lesson): void {
  freeSlices(find(root, ".free"), lesson);
  challenges(find(root, ".challenges"), lesson);
}

function freeSlices(root: HTMLElement, lesson: Lesson): void {
  const workbench = new Workbench(root, lesson.engine, (text) => (lesson.slice.value = text));
  const showExample = choices(
    find(root, ".examples"),
    EXAMPLES,
    (text) => (lesson.slice.value = text),
  );
  const result = new Grid(find(root, ".result"));
  const notes = find(root, ".notes");

  watch([lesson.slice], () => {
    showExample(lesson.slice.value);
    const slice = workbench.show(lesson.slice.value, null);
    const refused = typeof slice === "string";
    result.element.hidden = refused || slice.selection.places.length === 0;
    fill(root, {
      shape: refused ? "No result" : `The result has shape ${shapeName(slice.selection)}`,
    });
    if (refused) {
      notes.replaceChildren(element("p", { class: "error" }, ...withCode(`error: ${slice}`)));
      return;
    }
    result.draw("The result", slice.result.values);
    result.label("left", slice.result.rows);
    result.label("top", slice.result.columns);
    notes.replaceChildren(...explanation(slice).map((note) => element("p", {}, ...withCode(note))));
  });
}

function shapeName({ shape }: Selection): string {
  return `(${shape.join(", ")}${shape.length === 1 ? "," : ""})`;
}

function explanation({ rust, selection, wordForWord, notes }: Slice): string[] {
  const selects = `The slice selects ${counted(selection.places.length, "cell")}.`;
  if (wordForWord.rust === rust) {
    return notes.length > 0 ? [selects, ...notes] : [`${selects} It translates word for word.`];
  }
  const other = wordForWord.selection;
  let outcome = "would panic";
  if (other && String(other.places) === String(selection.places))
    outcome = "happens to do the same here";
  else if (other?.places.length === 0) outcome = "would select nothing";
  else if (other) outcome = "would select other cells";
  return [`${selects} Word for word, \`${wordForWord.rust}\` ${outcome}.`, ...notes];
}
