import numpy as np


def transform(matrices: np.ndarray, vectors: np.ndarray) -> np.ndarray:
    n, d = vectors.shape
    out = np.zeros((n, d))
    for p in range(n):
        for i in range(d):
            for j in range(d):
                out[p, i] += matrices[p, i, j] * vectors[p, j]
    return out
