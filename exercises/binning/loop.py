import numpy as np


def bins(x: np.ndarray, edges: np.ndarray) -> np.ndarray:
    out = np.zeros(len(x), np.intp)
    for i in range(len(x)):
        for j in range(len(edges)):
            if edges[j] <= x[i]:
                out[i] += 1
    return out
