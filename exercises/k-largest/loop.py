import numpy as np


def k_largest(x: np.ndarray, k: int) -> np.ndarray:
    h, w = x.shape
    out = np.zeros((h, k), np.int8)
    for r in range(h):
        left = list(x[r])
        for place in range(k):
            best = 0
            for c in range(w - place):
                if left[c] > left[best]:
                    best = c
            out[r, place] = left.pop(best)
    return out
