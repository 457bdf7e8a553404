import numpy as np


def blur(picture: np.ndarray) -> np.ndarray:
    h, w = picture.shape
    out = np.zeros((h, w))
    for r in range(h):
        for c in range(w):
            for i in range(max(r - 1, 0), min(r + 2, h)):
                for j in range(max(c - 1, 0), min(c + 2, w)):
                    out[r, c] += picture[i, j]
            out[r, c] /= 9
    return out
