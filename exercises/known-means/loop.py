import numpy as np


def known_means(x: np.ndarray) -> np.ndarray:
    h, w = x.shape
    out = np.full(w, np.nan)
    for c in range(w):
        total, count = 0.0, 0
        for r in range(h):
            if not np.isnan(x[r, c]):
                total += x[r, c]
                count += 1
        if count > 0:
            out[c] = total / count
    return out
