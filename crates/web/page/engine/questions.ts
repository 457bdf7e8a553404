// What the page may ask of the Rust in ../../src, and what it answers.

/** An array: one string for each row, and one digit for each cell. */
export type Rows = readonly string[];
export type Cell = readonly [row: number, column: number];

export interface Field {
  cells: Rows;
  population: number;
}

export interface Named {
  name: string;
  summary: string;
}

export interface Challenge {
  task: string;
  hint: string;
  solution: string;
}

export interface Verdict {
  solved: boolean;
  message: string;
}

export interface Catalogue {
  demos: Named[];
  methods: Named[];
  mistakes: Named[];
  /** What each two-bit code says of its cell. */
  fates: string[];
  challenges: Challenge[];
  shapeChallenges: (Challenge & { a: string })[];
  /** The most rows and columns that a diagram shows of a field. */
  largestPart: Cell;
  /** The most rows and columns that section 4 draws of an array. */
  largestDrawn: Cell;
  mostSmallCells: number;
  mostFileBytes: number;
}

/** The part of the field that a lesson shows. */
export interface Part {
  corner: Cell;
  whole: boolean;
}

export interface View {
  direction: string;
  numpy: string;
  /** Where in `padded` the view starts. */
  corner: Cell;
  cells: Rows;
}

export interface Explanation {
  window: Part;
  alive: Rows;
  padded: Rows;
  views: View[];
  n: Rows;
  three: Rows;
  twoAndAlive: Rows;
  next: Rows;
}

export interface Trace {
  window: Part;
  before: Rows;
  neighbours: Rows;
  encoded: Rows;
  after: Rows;
}

export interface Frame {
  right: Field;
  wrong: Field;
  differs: Rows;
  differing: number;
}

export interface Comparison {
  cause: string;
  cure: string;
  firstDifference: number | null;
  frames: Frame[];
}

export interface Selection {
  shape: number[];
  places: Cell[];
}

export interface Slice {
  rust: string;
  selection: Selection;
  result: { rows: number[]; columns: number[]; values: Rows };
  /** Its selection is null where ndarray would panic. */
  wordForWord: { rust: string; selection: Selection | null };
  notes: string[];
  verdict: Verdict | null;
}

/** ../../src/shapes/mod.rs explains the fields of these two. */
export interface Drawn {
  shape: number[];
  values: number[];
  sources: number[];
  targets: number[];
}

export interface Operation {
  operands: number[][];
  outcome: { shape?: number[]; errors?: { numpy: string; rust: string } };
  drawn: Drawn[];
}

export interface Lap {
  seconds: number;
  population: number;
}

export interface Questions {
  catalogue: [Record<string, never>, Catalogue];
  demo: [{ name: string }, Field];
  evolve: [{ cells: Rows; generations: number; method: string }, Field];
  explain: [{ cells: Rows; centre: Cell | null }, Explanation];
  trace: [{ cells: Rows; centre: Cell | null }, Trace];
  mistake: [{ name: string; cells: Rows | null }, Comparison];
  race: [{ method: string; side: number; generations: number }, Lap];
  slice: [{ cells: Rows; text: string; challenge: number | null }, Slice];
  target: [{ cells: Rows; challenge: number }, Selection];
  add: [{ a: string; b: string }, Operation];
  sum: [{ a: string; axis: number; keepdims: boolean }, Operation];
  shapeAttempt: [{ challenge: number; b: string }, Operation];
  shapeVerdict: [{ challenge: number; b: string }, Verdict];
  link: [{ field: string }, Field];
  file: [{ name: string; length: number }, { name: string; field: Field; notes: string[] }];
}

export type Topic = keyof Questions;
export type Question<T extends Topic> = Questions[T][0];
export type Answer<T extends Topic> = Questions[T][1];
export type Reply<T extends Topic> = { answer: Answer<T> } | { error: string };

/** Bad input. Its message is for the reader. */
export class Refusal extends Error {}

export function unwrap<T extends Topic>(reply: Reply<T>): Answer<T> {
  if ("error" in reply) throw new Refusal(reply.error);
  return reply.answer;
}
