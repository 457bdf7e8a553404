import numpy as np


def moving_average(x: np.ndarray, window: int) -> np.ndarray:
    out = np.zeros(len(x) - window + 1)
    for i in range(len(out)):
        for j in range(window):
            out[i] += x[i + j]
        out[i] /= window
    return out
