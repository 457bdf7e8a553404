"""The numpy twin of veclife. It solves the problem: `python life.py < test.txt`.

docs/walkthrough.md sets each of the three methods beside its Rust.
"""

import argparse
import sys

import numpy as np
from numpy.typing import NDArray

Cells = NDArray[np.uint8]
Board = list[list[int]]


def pad(field: Cells) -> Cells:
    """The field inside a border of dead cells."""
    h, w = field.shape
    padded = np.zeros((h + 2, w + 2), dtype=np.uint8)
    padded[1:-1, 1:-1] = field
    return padded


# fmt: off
def neighbours(padded: Cells) -> Cells:
    """How many live neighbours each cell has: the field shifted eight ways, and added up."""
    return (padded[:-2, :-2]  + padded[:-2, 1:-1] + padded[:-2, 2:]
          + padded[1:-1, :-2]                     + padded[1:-1, 2:]
          + padded[2:, :-2]   + padded[2:, 1:-1]  + padded[2:, 2:])
# fmt: on


def rule(alive: Cells, n: Cells) -> None:
    """A cell is alive next if it has three neighbours, or has two and is alive now."""
    alive[:] = (n == 3) | ((n == 2) & (alive == 1))


def step(padded: Cells) -> None:
    """One generation. Only the inside is written, so the border stays dead."""
    n = neighbours(padded)
    alive = padded[1:-1, 1:-1]
    rule(alive, n)


def evolve(field: Cells, k: int) -> Cells:
    """The field after k generations, by the eight slices."""
    padded = pad(field)
    for _ in range(k):
        step(padded)
    return padded[1:-1, 1:-1]


# fmt: off
def loops_step(old: Board, new: Board) -> None:
    """Writes the generation after `old` into `new`, one cell at a time. Both are padded."""
    rows, columns = len(old), len(old[0])
    for r in range(1, rows - 1):
        for c in range(1, columns - 1):
            n = (old[r - 1][c - 1] + old[r - 1][c] + old[r - 1][c + 1]
               + old[r][c - 1]                     + old[r][c + 1]
               + old[r + 1][c - 1] + old[r + 1][c] + old[r + 1][c + 1])
            new[r][c] = int(n == 3 or (n == 2 and old[r][c] == 1))
# fmt: on


def inputs(n: int, rng: np.random.Generator) -> tuple[Board, Board]:
    """Arguments for `loops_step`, so that `veclife compare` can follow it."""
    field = rng.integers(0, 2, (n, n + 2), np.uint8)
    return pad(field).tolist(), pad(field).tolist()


def evolve_loops(field: Cells, k: int) -> Cells:
    """The field after k generations, by the cell loop and two buffers."""
    old: Board = pad(field).tolist()
    new: Board = pad(field).tolist()
    for _ in range(k):
        loops_step(old, new)
        old, new = new, old
    return np.array(old, dtype=np.uint8)[1:-1, 1:-1]


def in_place_neighbours(board: Cells, r: int, c: int) -> int:
    """The neighbours alive now: bit 0 of the 3x3 block, cut at the edges, less the cell."""
    h, w = board.shape
    block = 0
    for i in range(max(r - 1, 0), min(h, r + 2)):
        for j in range(max(c - 1, 0), min(w, c + 2)):
            block += board[i, j] & 1
    return int(block - (board[r, c] & 1))


def in_place_step(board: Cells) -> None:
    """One generation with no border and no second array: bit 0 is now, bit 1 is next."""
    h, w = board.shape
    for r in range(h):
        for c in range(w):
            n = in_place_neighbours(board, r, c)
            if n == 3 or (n == 2 and board[r, c] & 1 == 1):
                board[r, c] |= 0b10
    board >>= 1


def evolve_in_place(field: Cells, k: int) -> Cells:
    """The field after k generations, by the two-bit method."""
    board = field.copy()
    for _ in range(k):
        in_place_step(board)
    return board


METHODS = {"loops": evolve_loops, "in-place": evolve_in_place, "slices": evolve}


def from_picture(picture: str) -> Cells:
    """The field drawn by rows of `#` and `.`, with white space between the rows."""
    rows = picture.split()
    for number, row in enumerate(rows, start=1):
        if row.strip("#.") or len(row) != len(rows[0]):
            raise ValueError(f"row {number}: found {row!r}, expected {len(rows[0])} of # and .")
    symbols = np.frombuffer("".join(rows).encode(), dtype=np.uint8)
    return np.array(symbols == ord("#"), dtype=np.uint8).reshape(len(rows), -1)


def to_picture(field: Cells) -> str:
    """The field as rows of `#` and `.`."""
    return "\n".join("".join(".#"[cell] for cell in row) for row in field.tolist())


def read_problem(text: str) -> tuple[Cells, int]:
    """The field and the number of generations in the judge's `H W k` and rows."""
    words = text.removeprefix("\ufeff").split(maxsplit=3)
    if len(words) < 4 or not all(word.isdecimal() for word in words[:3]):
        raise ValueError(f"found {words[:3]}, expected the header `H W k` and then rows")
    h, w, k = map(int, words[:3])
    field = from_picture(words[3])
    if field.shape != (h, w):
        raise ValueError(f"found a field of shape {field.shape}, but the header says {(h, w)}")
    return field, k


def main() -> None:
    parser = argparse.ArgumentParser(description="Count the cells alive after k generations.")
    parser.add_argument("--method", choices=METHODS, default="slices")
    method = METHODS[parser.parse_args().method]
    try:
        field, k = read_problem(sys.stdin.read())
    except ValueError as error:
        sys.exit(f"error: stdin: {error}")
    print(method(field, k).sum())


if __name__ == "__main__":
    main()
