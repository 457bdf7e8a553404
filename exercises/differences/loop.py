import numpy as np


def differences(x: np.ndarray) -> np.ndarray:
    out = np.zeros(len(x) - 1)
    for i in range(len(out)):
        out[i] = x[i + 1] - x[i]
    return out
