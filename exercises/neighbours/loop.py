import numpy as np


def neighbours(padded: np.ndarray) -> np.ndarray:
    h, w = padded.shape[0] - 2, padded.shape[1] - 2
    n = np.zeros((h, w), np.uint8)
    for r in range(h):
        for c in range(w):
            for i in range(3):
                for j in range(3):
                    if (i, j) != (1, 1):
                        n[r, c] += padded[r + i, c + j]
    return n
