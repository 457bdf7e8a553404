// The code that the page shows, cut from the source files. A cut that finds nothing is an error.

import { basename } from "node:path";

import hljs from "highlight.js";

import { type Change, changed, MISTAKES } from "./mistakes";
import { read, REPOSITORY } from "./paths";

const LIFE = "notebooks/life.py";
const SLICES = "src/slices.rs";
const IN_PLACE = "src/methods/in_place.rs";
const FIELD = "src/field.rs";

interface Code {
  file: string;
  text: string;
}

/** Wraps each match in an element that the page's script can light up. */
type Mark = [pattern: RegExp, wrap: (html: string, match: RegExpExecArray) => string];

const SLICE_TERM = /&?padded(?:\.slice\(s!)?\[([^\]]+)\](?:(?<=s!\[[^\]]+\])\))?/g;

const button = (attributes: string, html: string): string =>
  `<button ${attributes}>${html}</button>`;
const mask = (name: string, pattern: RegExp): Mark => [
  pattern,
  (html) => button(`data-mask="${name}"`, html),
];
const line = (name: string, pattern: RegExp): Mark => [
  pattern,
  (html) => `<span data-line="${name}">${html}</span>`,
];

export const LISTINGS: Record<string, () => string> = {
  border: () =>
    pair(
      [LIFE, FIELD].map((file) =>
        listing(cut(file, /^ *(let mut )?padded = \S*zeros\(\(h \+ 2.*\n.*/m)),
      ),
    ),
  neighbours: () => pair(twins("neighbours").map(termByTerm), "term-by-term"),
  "neighbours-as-written": () =>
    `<div class="unwrapped" tabindex="0">${pair(twins("neighbours").map((code) => listing(code)))}</div>`,
  rule: () => {
    const marks = [
      mask("three", /\(n == 3\)/g),
      mask("two", /\(\(n == 2\) & \(\*?alive == 1\)\)/g),
    ];
    return pair(twins("rule").map((code) => listing(code, marks)));
  },
  mistakes: () =>
    Object.entries(MISTAKES)
      .map(([name, both]) => `<div data-mistake="${name}">${pair(both.map(change))}</div>`)
      .join(""),
  step: () => pair(twins("step").map((code) => listing(code))),
  "in-place": () => {
    const marks = [
      line("count", /(let )?n = \w*neighbours.*/g),
      line("set", /board\S+ c\]+ \|= .*/g),
      line("shift", /board >>= .*/g),
    ];
    const python = cut(LIFE, /(?<=def in_place_step[^]*)^ +for r in [^]*?>>= 1/m);
    const encode = cut(IN_PLACE, /(?<=fn encode[^]*)^ +for r in [^]*?(?=\n\})/m);
    const shift = cut(IN_PLACE, /^ +board >>= .*/m);
    const rust = { ...encode, text: `${encode.text}\n${shift.text}` };
    return pair([python, rust].map((code) => listing(code, marks)));
  },
};

function change(made: Change): string {
  const { file, right, wrong, refused } = made;
  changed(read(REPOSITORY, file), made);
  const code = (text: string): string => hanging(highlighted({ file, text }));
  const title = refused ? "Wrong, and Rust refuses to compile it" : "Wrong";
  return titled(
    { file, text: right },
    `<pre><del title="${title}">${code(wrong)}</del><ins title="Right">${code(right)}</ins></pre>`,
  );
}

/** The function of this name in both languages. */
function twins(name: string): Code[] {
  return [
    cut(LIFE, new RegExp(`^def ${name}\\(.*(\\n +.*)+`, "m")),
    cut(SLICES, new RegExp(`^pub fn ${name}\\([^]*?^\\}`, "m")),
  ];
}

/** The first match in the file, without its comments and its common indent. */
function cut(file: string, pattern: RegExp): Code {
  const found = pattern.exec(read(REPOSITORY, file))?.[0];
  if (found === undefined) throw new Error(`${file} has nothing like ${pattern}`);
  const indent = found.search(/\S/);
  const lines = found.split("\n").filter((line) => !/^ *(\/\/|""")/.test(line));
  return { file, text: lines.map((line) => line.slice(indent)).join("\n") };
}

function isPython(file: string): boolean {
  return file.endsWith(".py");
}

function highlighted({ file, text }: Code, [mark, ...others]: Mark[] = []): string {
  if (!mark) return hljs.highlight(text, { language: isPython(file) ? "python" : "rust" }).value;
  let [html, done] = ["", 0];
  for (const match of text.matchAll(mark[0])) {
    html += highlighted({ file, text: text.slice(done, match.index) }, others);
    html += mark[1](highlighted({ file, text: match[0] }), match);
    done = match.index + match[0].length;
  }
  return html + highlighted({ file, text: text.slice(done) }, others);
}

function listing(code: Code, marks: Mark[] = []): string {
  const unused = marks.find(([pattern]) => code.text.search(pattern) < 0);
  if (unused) throw new Error(`${code.file} has nothing like ${unused[0]}`);
  return titled(code, `<pre>${hanging(highlighted(code, marks))}</pre>`);
}

/** Tells the style sheet each line's indent, so that a wrapped line goes on further right. */
function hanging(html: string): string {
  return html.replace(
    /^( *).+\n?/gm,
    (line, indent: string) => `<span class="line" style="--indent:${indent.length}">${line}</span>`,
  );
}

/** The sum with one slice on each line, so that both languages fit side by side. */
function termByTerm(code: Code): string {
  const terms = [...code.text.matchAll(SLICE_TERM)];
  const [first, last] = [terms[0], terms[7]];
  if (!first || !last || terms.length > 8)
    throw new Error(`${code.file} does not add eight slices`);
  const piece = (text: string): string => highlighted({ file: code.file, text });
  let done = first.index;
  const rows = terms.map((term) => {
    const operator = code.text.slice(done, term.index).trim().padEnd(2);
    done = term.index + term[0].length;
    return button(
      `data-slice="${term[1]?.replaceAll("..", ":")}"`,
      `<span>${piece(operator + term[0])}</span>`,
    );
  });
  const head = piece(code.text.slice(0, first.index).trimEnd());
  const tail = piece(code.text.slice(done).trim());
  return titled(
    code,
    `<pre>${hanging(head)}</pre><pre class="slices">${rows.join("")}</pre><pre>${tail}</pre>`,
  );
}

function titled({ file }: Code, html: string): string {
  const title = `<p><b>${isPython(file) ? "numpy" : "Rust"}</b> ${basename(file)}</p>`;
  return `<div class="listing">${title}${html}</div>`;
}

function pair(listings: string[], kind = "plain"): string {
  return `<div class="pair ${kind}">${listings.join("")}</div>`;
}
