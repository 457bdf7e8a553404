import numpy as np


def look_up(table: np.ndarray, alive: np.ndarray, n: np.ndarray) -> np.ndarray:
    h, w = alive.shape
    out = np.zeros((h, w), np.uint8)
    for r in range(h):
        for c in range(w):
            out[r, c] = table[alive[r, c], n[r, c]]
    return out
