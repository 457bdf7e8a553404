import numpy as np


def disc(picture: np.ndarray, row: int, column: int, radius: int) -> np.ndarray:
    h, w = picture.shape
    out = np.zeros((h, w), np.uint8)
    for r in range(h):
        for c in range(w):
            if (r - row) ** 2 + (c - column) ** 2 <= radius**2:
                out[r, c] = picture[r, c]
    return out
