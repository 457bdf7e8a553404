import numpy as np


def fill_forward(x: np.ndarray) -> np.ndarray:
    out = x.copy()
    for i in range(1, len(x)):
        if np.isnan(out[i]):
            out[i] = out[i - 1]
    return out
