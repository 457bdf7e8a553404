import numpy as np


def window_median(x: np.ndarray, reach: int) -> np.ndarray:
    out = np.zeros(len(x) - 2 * reach)
    for i in range(len(out)):
        window = sorted(x[i : i + 2 * reach + 1])
        out[i] = window[reach]
    return out
