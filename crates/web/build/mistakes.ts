// Each mistake as a change to the source, in numpy and in Rust.
// The build checks that the right code is in its file. A test makes each change and runs it.

export interface Change {
  file: string;
  right: string;
  wrong: string;
  /** The compiler's error code, if the wrong Rust does not compile. */
  refused?: string;
}

/** Stands for the lines between two parts of a change. */
const GAP = "// ...";

const python = (right: string, wrong: string): Change => ({
  file: "notebooks/life.py",
  right,
  wrong,
});
const rust = (file: string, right: string, wrong: string, refused?: string): Change => ({
  file: `src/${file}.rs`,
  right,
  wrong,
  ...(refused && { refused }),
});

export const MISTAKES: Record<string, [Change, Change]> = {
  roll: [
    python(
      "n = neighbours(padded)",
      `ways = [(r, c) for r in (-1, 0, 1) for c in (-1, 0, 1) if r or c]
n = sum(np.roll(padded[1:-1, 1:-1], way, (0, 1)) for way in ways)`,
    ),
    rust(
      "methods/in_place",
      `for i in r.saturating_sub(1)..h.min(r + 2) {
    for j in c.saturating_sub(1)..w.min(c + 2) {`,
      `for i in [(r + h - 1) % h, r, (r + 1) % h] {
    for j in [(c + w - 1) % w, c, (c + 1) % w] {`,
    ),
  ],
  "bool-sum": [
    python(
      "padded = np.zeros((h + 2, w + 2), dtype=np.uint8)",
      "padded = np.zeros((h + 2, w + 2), dtype=bool)",
    ),
    rust(
      "slices",
      "pub fn neighbours(padded: &Array2<u8>) -> Array2<u8> {",
      "pub fn neighbours(padded: &Array2<bool>) -> Array2<u8> {",
      "E0369",
    ),
  ],
  "one-array": [
    python("new: Board = pad(field).tolist()", "new: Board = old"),
    rust(
      "methods/loops",
      `pub fn step(old: &Array2<u8>, new: &mut Array2<u8>) {
${GAP}
new[[r, c]] = u8::from(n == 3 || (n == 2 && old[[r, c]] == 1));`,
      `pub fn step(old: &mut Array2<u8>) {
${GAP}
old[[r, c]] = u8::from(n == 3 || (n == 2 && old[[r, c]] == 1));`,
    ),
  ],
  unmasked: [
    python("block += board[i, j] & 1", "block += board[i, j]"),
    rust("methods/in_place", "block += board[[i, j]] & 1;", "block += board[[i, j]];"),
  ],
  "four-neighbours": [
    python("block += board[i, j] & 1", "if i == r or j == c:\n    block += board[i, j] & 1"),
    rust(
      "methods/in_place",
      "block += board[[i, j]] & 1;",
      "if i == r || j == c {\n    block += board[[i, j]] & 1;\n}",
    ),
  ],
  "u8-total": [
    python("print(method(field, k).sum())", "print(method(field, k).sum(dtype=np.uint8))"),
    rust(
      "field",
      "self.padded.fold(0, |total, &c| total + usize::from(c))",
      "usize::from(self.padded.sum())",
    ),
  ],
  "counts-itself": [
    python("return int(block - (board[r, c] & 1))", "return int(block)"),
    rust("methods/in_place", "block - (board[[r, c]] & 1)", "block"),
  ],
  "off-by-one-generation": [
    python("for _ in range(k):\n    step(padded)", "for _ in range(k + 1):\n    step(padded)"),
    rust(
      "methods/mod",
      "for _ in 0..k {\n    slices::step(padded);",
      "for _ in 0..=k {\n    slices::step(padded);",
    ),
  ],
};

/** The source with the change made, at the same indent. */
export function changed(source: string, { file, right, wrong }: Change): string {
  const [rights = [], wrongs = []] = [right, wrong].map((code) => code.split(`\n${GAP}\n`));
  return rights.reduce(
    (text, part, index) => withPart(text, { file, right: part, wrong: wrongs[index] ?? "" }),
    source,
  );
}

function withPart(source: string, { file, right, wrong }: Change): string {
  const indented = (code: string, indent: string): string => code.replace(/^/gm, indent);
  for (let indent = ""; indent.length < 20; indent += "    ") {
    const found = `\n${indented(right, indent)}\n`;
    if (source.includes(found))
      return source.replace(found, () => `\n${indented(wrong, indent)}\n`);
  }
  throw new Error(`${file} does not hold ${right}`);
}
