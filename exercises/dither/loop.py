import numpy as np


def dither(picture: np.ndarray, pattern: np.ndarray) -> np.ndarray:
    (h, w), (a, b) = picture.shape, pattern.shape
    out = np.zeros((h, w), np.bool_)
    for r in range(h):
        for c in range(w):
            out[r, c] = picture[r, c] > pattern[r % a, c % b]
    return out
