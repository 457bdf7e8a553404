import numpy as np


def block_means(picture: np.ndarray, size: int) -> np.ndarray:
    h, w = picture.shape[0] // size, picture.shape[1] // size
    out = np.zeros((h, w))
    for r in range(h * size):
        for c in range(w * size):
            out[r // size, c // size] += picture[r, c]
    return out / size**2
