import numpy as np


def rule(alive: np.ndarray, n: np.ndarray) -> None:
    h, w = alive.shape
    for r in range(h):
        for c in range(w):
            if alive[r, c] == 1:
                alive[r, c] = n[r, c] == 2 or n[r, c] == 3
            else:
                alive[r, c] = n[r, c] == 3 or n[r, c] == 6
