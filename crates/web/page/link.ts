// The state as a link, and back: `#eight-slices?field=010-001-111&cell=1-1`.

import { blank, flipped, isInside, same, type Size, sizeOf } from "./cells";
import { type Cell, Refusal, type Rows } from "./engine/questions";
import { FIRST_FIELD, type Lesson } from "./lesson";
import type { Setting } from "./settings";
import { LAST_GENERATION, type Mark, type Story } from "./timeline";
import { sizeName } from "./wording";

export const LONGEST_LINK = 100_000;
const LONGEST_QUOTE = 48;
/** Each takes a call of the Rust when the link is opened. */
const MOST_GENERATIONS_DRAWN_ON = 1000;
const LARGEST_BLANK: Size = [600, 600];
const STARTS = ["field", "demo", "blank"];
const FIELD_KEYS = [...STARTS, "drawn", "generation", "part", "cell"];

export function writeLink(lesson: Lesson, section: string, withAnswers: boolean): string {
  const values = new URLSearchParams(storyValues(lesson));
  const [centre, followed] = [lesson.centre, lesson.followed.value];
  const [height, width] = sizeOf(lesson.timeline.now.value.cells);
  const isWhole = isInside([height - 1, width - 1], lesson.catalogue.largestPart);
  if (centre && !isWhole && !(followed && same(centre, followed))) {
    values.set("part", centre.join("-"));
  }
  if (followed) values.set("cell", followed.join("-"));
  for (const [key, { value, initial }] of lesson.settings.all) {
    if (value !== initial && (withAnswers || !isAnswer(key))) values.set(key, value);
  }
  return `#${section}?${values.toString()}`;
}

function isAnswer(key: string): boolean {
  return key.includes("-answer-");
}

function storyValues(lesson: Lesson): Record<string, string> {
  const { start, demo, generation, marks } = lesson.timeline.now.value;
  // A small field's first generation is written as it was drawn.
  const merged = lesson.isSmall(start) ? marks.filter(([drawn]) => drawn === 0) : [];
  const listed = marks.slice(merged.length);
  const values: Record<string, string> = {};
  if (demo !== null && merged.length === 0) values.demo = demo;
  else if (!lesson.isSmall(start)) values.blank = sizeOf(start).join("-");
  else values.field = merged.reduce((rows, [, ...cell]) => flipped(rows, cell), start).join("-");
  if (listed.length > 0) values.drawn = listed.map((mark) => mark.join("-")).join("_");
  if (generation > 0) values.generation = String(generation);
  return values;
}

/**
 * Returns the link's section. A bad link throws a `Refusal`, and changes nothing.
 * A choice that the link leaves out gets its default. The reader keeps only their answers, and their
 * field if the link has none, unless `reset` is true. A link with no `?` changes nothing.
 */
export function readLink(lesson: Lesson, hash: string, sections: string[], reset: boolean): string {
  if (hash.length > LONGEST_LINK) {
    throw new Refusal(`${hash.length} characters is past the limit of ${LONGEST_LINK}`);
  }
  const [name = "", ...query] = hash.replace(/^#/, "").split("?");
  const section = name === "" ? "" : oneOf(name, sections, "a section");
  if (query.length === 0 && !reset) return section;
  const values = new URLSearchParams(query.join("?"));
  for (const key of values.keys()) {
    if (!FIELD_KEYS.includes(key) && !lesson.settings.all.has(key)) {
      throw new Refusal(`${quoted(key)} is not a part of a link: docs/page.md lists them`);
    }
    if (values.getAll(key).length > 1) throw new Refusal(`found ${key} twice, expected it once`);
  }

  const story = readStory(lesson, values, reset);
  const size = sizeOf((story ?? lesson.timeline.now.value).start);
  const cell = read(values, "cell", (text) => parseCell(text, size));
  const part = read(values, "part", (text) => parseCell(text, size));
  const changes = [...lesson.settings.all].map(([key, setting]) => {
    const value = read(values, key, (text) => checked(text, setting));
    return { setting, value: value ?? (isAnswer(key) && !reset ? null : setting.initial) };
  });

  if (story) lesson.load(story);
  lesson.look(part ?? cell, cell);
  for (const { setting, value } of changes) if (value !== null) setting.value = value;
  return section;
}

function readStory(lesson: Lesson, values: URLSearchParams, reset: boolean): Story | null {
  const [first, second] = STARTS.filter((key) => values.has(key));
  if (second) throw new Refusal(`found both a ${first} and a ${second}, expected one of them`);
  if (!(first || reset || values.has("drawn") || values.has("generation"))) return null;
  const start: Rows =
    read(values, "field", (field) => lesson.engine.ask("link", { field }).cells) ??
    read(values, "demo", (name) => lesson.engine.ask("demo", { name }).cells) ??
    read(values, "blank", (text) => blank(parseSize(text))) ??
    FIRST_FIELD;
  return {
    start,
    demo: values.get("demo"),
    marks: read(values, "drawn", (text) => parseMarks(text, sizeOf(start))) ?? [],
    generation: read(values, "generation", parseNumber) ?? 0,
  };
}

function read<T>(values: URLSearchParams, key: string, parse: (text: string) => T): T | null {
  const text = values.get(key);
  try {
    return text === null ? null : parse(text);
  } catch (cause) {
    throw cause instanceof Refusal ? new Refusal(`${key}: ${cause.message}`) : cause;
  }
}

function checked(text: string, { allowed }: Setting): string {
  if (allowed === "number") return String(parseNumber(text));
  return allowed === "text" ? text : oneOf(text, allowed.names, allowed.what);
}

function parseNumber(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= LAST_GENERATION) return Number(text);
  throw new Refusal(`found ${quoted(text)}, expected a whole number up to ${LAST_GENERATION}`);
}

/** Both numbers are NaN if the text is not two numbers with `-` between them. */
function parsePair(text: string): Cell {
  const match = /^(\d+)-(\d+)$/.exec(text);
  return [Number(match?.[1]), Number(match?.[2])];
}

function parseCell(text: string, size: Size): Cell {
  if (isInside(parsePair(text), size)) return parsePair(text);
  throw new Refusal(
    `found ${quoted(text)}, expected ROW-COLUMN inside the ${sizeName(size)} field`,
  );
}

function parseSize(text: string): Size {
  const [height, width] = parsePair(text);
  if (isInside([height - 1, width - 1], LARGEST_BLANK)) return [height, width];
  throw new Refusal(
    `found ${quoted(text)}, expected HEIGHT-WIDTH up to ${sizeName(LARGEST_BLANK)}`,
  );
}

function parseMarks(text: string, size: Size): Mark[] {
  const marks = text.split("_").map((mark): Mark => {
    const [generation = "", ...cell] = mark.split("-");
    return [parseNumber(generation), ...parseCell(cell.join("-"), size)];
  });
  if (new Set(marks.map(([generation]) => generation)).size > MOST_GENERATIONS_DRAWN_ON) {
    throw new Refusal(`past the limit of ${MOST_GENERATIONS_DRAWN_ON} different generations`);
  }
  return marks.sort(([one], [other]) => one - other);
}

function oneOf(text: string, names: string[], what: string): string {
  if (names.includes(text)) return text;
  throw new Refusal(`${quoted(text)} is not ${what}: expected ${names.join(", ")}`);
}

function quoted(text: string): string {
  return JSON.stringify(text.slice(0, LONGEST_QUOTE)) + (text.length > LONGEST_QUOTE ? "..." : "");
}
