import numpy as np


def beats(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """A table that says whether `a[i]` is greater than `b[j]`."""
    n, m = len(a), len(b)
    out = np.zeros((n, m), np.bool_)
    for i in range(n):
        for j in range(m):
            out[i, j] = a[i] > b[j]
    return out
