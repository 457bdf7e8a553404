"""A student's program with the mistake named by its argument. It shares no code with veclife."""

import sys

import numpy as np

EIGHT = [(r, c) for r in range(3) for c in range(3) if (r, c) != (1, 1)]
mistake = sys.argv[1]
words = sys.stdin.read().split()
h, w, k = map(int, words[:3])
field = np.array([[symbol == "#" for symbol in row] for row in words[3:]], dtype=np.uint8)


def by_slices(field, offsets=EIGHT, dtype=np.uint8):
    padded = np.pad(field, 1).astype(dtype)
    n = np.zeros((h, w), dtype)
    for r, c in offsets:
        n += padded[r : r + h, c : c + w]
    return apply_rule(field, n)


def by_rolling(field):
    return apply_rule(field, sum(np.roll(field, (r - 1, c - 1), (0, 1)) for r, c in EIGHT))


def apply_rule(field, n):
    return ((n == 3) | ((n == 2) & (field == 1))).astype(np.uint8)


def by_loop(field):
    read = {
        "unmasked": lambda code: code,
        "unmasked-equals-one": lambda code: code == 1,
        "unmasked-not-zero": bool,
    }.get(mistake, lambda code: code & 1)
    board = np.pad(field, 1).tolist()
    for r in range(h):
        for c in range(w):
            n = sum(read(board[r + i][c + j]) for i, j in EIGHT)
            lives = int(n == 3 or (n == 2 and board[r + 1][c + 1]))
            if mistake == "one-array":
                board[r + 1][c + 1] = lives
            else:
                board[r + 1][c + 1] |= lives << 1
    return np.array(board, np.uint8)[1:-1, 1:-1] >> (mistake != "one-array")


step = {
    "roll": by_rolling,
    "bool-sum": lambda field: by_slices(field, dtype=bool),
    "one-array": by_loop,
    "unmasked": by_loop,
    "unmasked-equals-one": by_loop,
    "unmasked-not-zero": by_loop,
    "too-slow": by_loop,
    "four-neighbours": lambda field: by_slices(field, [(0, 1), (1, 0), (1, 2), (2, 1)]),
    "counts-itself": lambda field: by_slices(field, [*EIGHT, (1, 1)]),
    "forgets-a-corner": lambda field: by_slices(field, EIGHT[1:]),
}.get(mistake, by_slices)

for _ in range(k + {"one-too-many": 1, "one-too-few": -1}.get(mistake, 0)):
    field = step(field)
print(field.sum(dtype=np.uint8) if mistake == "u8-total" else field.sum())
