import numpy as np


def escape_times(x: np.ndarray, y: np.ndarray, limit: int) -> np.ndarray:
    counts = np.zeros(len(x), np.uint32)
    for i in range(len(x)):
        z, c = 0j, complex(x[i], y[i])
        for _ in range(limit):
            z = z * z + c
            if abs(z) > 2:
                break
            counts[i] += 1
    return counts
