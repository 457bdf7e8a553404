import numpy as np


def histogram(x: np.ndarray, bins: int) -> np.ndarray:
    h, w = x.shape
    counts = np.zeros(bins, np.intp)
    for r in range(h):
        for c in range(w):
            counts[x[r, c]] += 1
    return counts
