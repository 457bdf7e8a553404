// A link holds a section and an example: `#eight-slices?field=010-001-111&cell=1-1`.

import { isInside, sizeOf } from "./cells";
import { type Cell, Refusal, type Rows } from "./engine/questions";
import type { Lesson } from "./lesson";
import { sizeName } from "./wording";

const LONGEST_LINK = 10_000;
const LONGEST_QUOTE = 48;
const KEYS = ["field", "demo", "cell", "view", "slice", "mistake", "on"];

export interface Link {
  hash: string;
  /** False if the field was too large and is no demo. */
  hasField: boolean;
}

export function writeLink(lesson: Lesson, section: string): Link {
  const { cells } = lesson.timeline.now.value;
  const demo = lesson.demo.value;
  const values: Record<string, string> = {};
  if (demo !== null && String(lesson.engine.ask("demo", { name: demo }).cells) === String(cells)) {
    values.demo = demo;
  } else if (lesson.isSmall(cells)) {
    values.field = cells.join("-");
  }
  const hasField = Object.keys(values).length > 0;
  if (hasField && lesson.followed.value) values.cell = lesson.followed.value.join("-");
  if (section === "eight-slices") values.view = lesson.direction.value;
  if (section === "slices-to-try") values.slice = lesson.slice.value;
  if (section === "mistakes") {
    values.mistake = lesson.mistake.value;
    if (hasField && lesson.mistakeOnOwnField.value) values.on = "field";
  }
  return { hash: `#${section}?${new URLSearchParams(values).toString()}`, hasField };
}

/** Returns the link's section. A bad link throws a `Refusal`, and changes nothing. */
export function readLink(lesson: Lesson, hash: string, sections: string[]): string {
  if (hash.length > LONGEST_LINK) {
    throw new Refusal(`${hash.length} characters is past the limit of ${LONGEST_LINK}`);
  }
  const [name = "", ...query] = hash.slice(1).split("?");
  const section = oneOf(name, sections, "a section");
  const values = new URLSearchParams(query.join("?"));
  for (const key of values.keys()) {
    oneOf(key, KEYS, "a part of a link");
    if (values.getAll(key).length > 1) throw new Refusal(`found ${key} twice, expected it once`);
  }
  const read = <T>(key: string, parse: (text: string) => T): T | null => {
    const text = values.get(key);
    try {
      return text === null ? null : parse(text);
    } catch (cause) {
      throw cause instanceof Refusal ? new Refusal(`${key}: ${cause.message}`) : cause;
    }
  };

  const { engine, catalogue } = lesson;
  const drawn = read("field", (field) => engine.ask("link", { field }).cells);
  const demo = read("demo", (name) => engine.ask("demo", { name }).cells);
  if (drawn && demo) throw new Refusal("found both a field and a demo, expected one of them");
  const cells = drawn ?? demo;
  const cell = read("cell", (text) => parseCell(text, cells ?? lesson.timeline.now.value.cells));
  const { views } = engine.ask("explain", { cells: ["0"], centre: null });
  const directions = views.map((view) => view.direction);
  const direction = read("view", (text) => oneOf(text, directions, "a direction"));
  const mistakes = catalogue.mistakes.map((mistake) => mistake.name);
  const mistake = read("mistake", (text) => oneOf(text, mistakes, "a mistake"));
  const on = read("on", (text) => oneOf(text, ["example", "field"], "a place for the mistake"));

  if (cells) lesson.load(cells, values.get("demo"), cell);
  else if (cell) lesson.followed.value = cell;
  if (direction !== null) lesson.direction.value = direction;
  if (mistake !== null) lesson.mistake.value = mistake;
  if (mistake !== null || on !== null) lesson.mistakeOnOwnField.value = on === "field";
  if (values.has("slice")) lesson.slice.value = values.get("slice") ?? "";
  return section;
}

function parseCell(text: string, cells: Rows): Cell {
  const match = /^(\d+)-(\d+)$/.exec(text);
  const cell: Cell = [Number(match?.[1]), Number(match?.[2])];
  if (match && isInside(cell, sizeOf(cells))) return cell;
  const size = sizeName(sizeOf(cells));
  throw new Refusal(`found ${quoted(text)}, expected ROW-COLUMN inside the ${size} field`);
}

function oneOf(text: string, names: string[], what: string): string {
  if (names.includes(text)) return text;
  throw new Refusal(`${quoted(text)} is not ${what}: expected ${names.join(", ")}`);
}

function quoted(text: string): string {
  return JSON.stringify(text.slice(0, LONGEST_QUOTE)) + (text.length > LONGEST_QUOTE ? "..." : "");
}
