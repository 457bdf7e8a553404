import numpy as np


def solve(field: np.ndarray, k: int) -> int:
    h, w = field.shape
    for _ in range(k):
        old, field = field, np.zeros((h, w), np.uint8)
        for r in range(h):
            for c in range(w):
                n = 0
                for i in range(max(r - 1, 0), min(r + 2, h)):
                    for j in range(max(c - 1, 0), min(c + 2, w)):
                        if (i, j) != (r, c):
                            n += old[i, j]
                field[r, c] = n == 3 or (n == 2 and old[r, c] == 1)
    return int(np.count_nonzero(field))
