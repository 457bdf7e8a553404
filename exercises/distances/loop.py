import math

import numpy as np


def distances(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    (n, d), m = a.shape, len(b)
    out = np.zeros((n, m))
    for i in range(n):
        for j in range(m):
            total = 0.0
            for k in range(d):
                total += (a[i, k] - b[j, k]) ** 2
            out[i, j] = math.sqrt(total)
    return out
