// What a reader does to the wrong code, when they follow the words of its cure.

/** Each pair is a piece of the wrong code, and what replaces it. */
type Edits = [string | RegExp, string][];

interface Cure {
  /** They must be in the cure that the page shows. */
  words: string;
  python?: Edits;
  rust?: Edits;
}

const FOLD = "fold(0, |total, &cell| total + usize::from(cell))";

export const CURES: Record<string, Cure[]> = {
  roll: [
    {
      words: "Surround the field with a dead border, and shift by slicing it",
      python: [
        [
          /np\.roll.*/,
          "padded[1 + r :, 1 + c :][: len(padded) - 2, : len(padded[0]) - 2] for r, c in ways)",
        ],
      ],
      rust: [
        [
          /for i in [^]*/,
          `let mut padded = ndarray::Array2::zeros((h + 2, w + 2));
padded.slice_mut(ndarray::s![1..-1, 1..-1]).assign(&board);
for i in 0..3 {
    for j in 0..3 {
        let board = padded.slice(ndarray::s![r.., c..]);`,
        ],
      ],
    },
  ],
  "bool-sum": [
    { words: "dtype=np.uint8", python: [["dtype=bool", "dtype=np.uint8"]] },
    { words: "Array2<u8>", rust: [["Array2<bool>", "Array2<u8>"]] },
  ],
  "one-array": [
    {
      words: "use a second buffer",
      python: [["= old", "= [row.copy() for row in old]"]],
      rust: [
        ["(old: &mut Array2<u8>) {", "(cells: &mut Array2<u8>) { let old = cells.clone();"],
        ["old[[r, c]] = ", "cells[[r, c]] = "],
      ],
    },
  ],
  unmasked: [
    { words: "cell & 1", python: [["[i, j]", "[i, j] & 1"]], rust: [["[[i, j]]", "[[i, j]] & 1"]] },
  ],
  "four-neighbours": [
    {
      words: "Add all eight",
      python: [["i == r or j == c", "True"]],
      rust: [["i == r || j == c", "true"]],
    },
  ],
  "u8-total": [
    { words: ".sum() with no dtype", python: [["dtype=np.uint8", ""]] },
    { words: FOLD, rust: [["sum()", FOLD]] },
  ],
  "counts-itself": [
    {
      words: "subtract the cell",
      python: [["block", "block - (board[r, c] & 1)"]],
      rust: [["block", "block - (board[[r, c]] & 1)"]],
    },
  ],
  "off-by-one-generation": [
    { words: "range(k)", python: [["range(k + 1)", "range(k)"]] },
    { words: "0..k", rust: [["0..=k", "0..k"]] },
  ],
};
