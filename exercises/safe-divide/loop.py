import numpy as np


def shares(totals: np.ndarray, counts: np.ndarray) -> np.ndarray:
    h, w = totals.shape
    out = np.zeros((h, w), np.uint32)
    for r in range(h):
        for c in range(w):
            if counts[r, c] > 0:
                out[r, c] = totals[r, c] // counts[r, c]
    return out
