// Section 3: a numpy slice, the cells that it selects and its twin in Rust.

import { sizeOf } from "../cells";
import type { Slice } from "../engine/questions";
import { FIRST_FIELD, type Lesson } from "../lesson";
import { watch } from "../signal";
import { box } from "../widgets/box";
import { challenges, refused } from "../widgets/challenges";
import { choicesFor } from "../widgets/choices";
import { element, fill, find, withCode } from "../widgets/dom";
import { counted } from "../wording";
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
  sliceChallenges(find(root, ".challenges"), lesson);
}

function sliceChallenges(root: HTMLElement, { engine, catalogue, settings }: Lesson): void {
  const [workbench, cells] = [new Workbench(root, engine), FIRST_FIELD];
  challenges(root, settings.slices, {
    all: catalogue.challenges.map(({ task, hint, solution }) => ({
      task,
      hint: `The dots mark the cells to select. ${hint}`,
      solution: `padded[${solution}]`,
    })),
    judge(text, challenge) {
      const reply = engine.reply("slice", { cells, text, challenge });
      return "error" in reply ? refused(reply.error) : (reply.answer.verdict ?? refused(""));
    },
    show(text, challenge, hinted) {
      workbench.show(cells, text, hinted ? engine.ask("target", { cells, challenge }).places : []);
    },
  });
}

function freeSlices(root: HTMLElement, lesson: Lesson): void {
  const { engine, field, settings } = lesson;
  const workbench = new Workbench(root, engine);
  box(find(root, "input", HTMLInputElement), settings.slice);
  choicesFor(find(root, ".examples"), EXAMPLES, settings.slice);
  const notes = find(root, ".notes");

  watch([settings.slice, field, lesson.followed], () => {
    const { alive, window } = engine.ask("explain", { cells: field.value, centre: lesson.centre });
    const [h, w] = sizeOf(alive);
    const part = "Your field is large, so this one is the part that section 2 shows.";
    fill(root, { h, w, part: window.whole ? "" : part });
    const slice = workbench.show(alive, settings.slice.value);
    if (typeof slice === "string") {
      notes.replaceChildren(element("p", { class: "error" }, ...withCode(`error: ${slice}`)));
      return;
    }
    notes.replaceChildren(...explanation(slice).map((note) => element("p", {}, ...withCode(note))));
  });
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
