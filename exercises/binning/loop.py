import numpy as np


def bins(x: np.ndarray, edges: np.ndarray) -> np.ndarray:
    """For each value, how many edges are at most that value."""
    out = np.zeros(len(x), np.intp)
    for i in range(len(x)):
        for j in range(len(edges)):
            if edges[j] <= x[i]:
                out[i] += 1
    return out
