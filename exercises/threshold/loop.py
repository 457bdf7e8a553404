import numpy as np


def threshold(picture: np.ndarray, level: int) -> np.ndarray:
    h, w = picture.shape
    out = np.zeros((h, w), np.uint8)
    for r in range(h):
        for c in range(w):
            if picture[r, c] > level:
                out[r, c] = 1
    return out
