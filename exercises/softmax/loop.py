import math

import numpy as np


def softmax(x: np.ndarray) -> np.ndarray:
    h, w = x.shape
    out = np.zeros((h, w))
    for r in range(h):
        top, total = -math.inf, 0.0
        for c in range(w):
            top = max(top, x[r, c])
        for c in range(w):
            out[r, c] = math.exp(x[r, c] - top)
            total += out[r, c]
        for c in range(w):
            out[r, c] /= total
    return out
