import numpy as np


def fill_gaps(x: np.ndarray, spare: np.ndarray) -> np.ndarray:
    h, w = x.shape
    out = np.zeros((h, w))
    for r in range(h):
        for c in range(w):
            out[r, c] = spare[r, c] if x[r, c] < 0 else x[r, c]
    return out
