import numpy as np


def count_too_bright(a: np.ndarray, b: np.ndarray) -> int:
    h, w = a.shape
    count = 0
    for r in range(h):
        for c in range(w):
            if int(a[r, c]) + int(b[r, c]) > 255:
                count += 1
    return count
