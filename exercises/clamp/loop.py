import numpy as np


def clamp(x: np.ndarray, low: float, high: float) -> np.ndarray:
    h, w = x.shape
    out = np.zeros((h, w))
    for r in range(h):
        for c in range(w):
            out[r, c] = min(max(x[r, c], low), high)
    return out
