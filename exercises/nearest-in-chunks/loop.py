import math

import numpy as np


def nearest(queries: np.ndarray, points: np.ndarray) -> np.ndarray:
    (n, d), m = queries.shape, len(points)
    out = np.full(n, math.inf)
    for i in range(n):
        for j in range(m):
            square = 0.0
            for k in range(d):
                square += (queries[i, k] - points[j, k]) ** 2
            out[i] = min(out[i], math.sqrt(square))
    return out
