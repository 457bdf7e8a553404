import numpy as np


def row_peaks(table: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    out = np.zeros(len(table))
    for r in range(len(table)):
        out[r] = table[r, 0]
        for c in range(1, lengths[r]):
            out[r] = max(out[r], table[r, c])
    return out
