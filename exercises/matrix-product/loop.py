import numpy as np


def squared_distances(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    (n, d), m = a.shape, len(b)
    out = np.zeros((n, m))
    for i in range(n):
        for j in range(m):
            for k in range(d):
                out[i, j] += (a[i, k] - b[j, k]) ** 2
    return out
