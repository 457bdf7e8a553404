import numpy as np


def squares(x: np.ndarray, floor: float) -> np.ndarray:
    out = np.zeros(x.shape)
    for r, c in np.ndindex(x.shape):
        out[r, c] = max(float(x[r, c]), floor) ** 2
    return out
