import math

import numpy as np


def nearest_centre(points: np.ndarray, centres: np.ndarray) -> np.ndarray:
    (n, d), m = points.shape, len(centres)
    out = np.zeros(n, np.intp)
    for i in range(n):
        best = math.inf
        for j in range(m):
            square = 0.0
            for k in range(d):
                square += (points[i, k] - centres[j, k]) ** 2
            if square < best:
                best, out[i] = square, j
    return out
