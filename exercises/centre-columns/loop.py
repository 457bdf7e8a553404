import numpy as np


def centre_columns(x: np.ndarray) -> np.ndarray:
    h, w = x.shape
    out = np.zeros((h, w))
    for c in range(w):
        total = 0.0
        for r in range(h):
            total += x[r, c]
        for r in range(h):
            out[r, c] = x[r, c] - total / h
    return out
