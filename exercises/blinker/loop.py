import numpy as np


def step(old: np.ndarray) -> np.ndarray:
    h, w = old.shape
    new = np.zeros((h, w), np.uint8)
    for r in range(h):
        for c in range(w):
            n = 0
            for i in (r - 1, r, r + 1):
                for j in (c - 1, c, c + 1):
                    if 0 <= i < h and 0 <= j < w and (i, j) != (r, c):
                        n += old[i, j]
            new[r, c] = n == 3 or (n == 2 and old[r, c] == 1)
    return new
