import numpy as np


def occurrences(ids: np.ndarray) -> np.ndarray:
    out = np.zeros(len(ids), np.intp)
    for i in range(len(ids)):
        for j in range(len(ids)):
            if ids[j] == ids[i]:
                out[i] += 1
    return out
