import numpy as np


def enlarge(picture: np.ndarray, tall: int, wide: int) -> np.ndarray:
    h, w = picture.shape
    out = np.zeros((h * tall, w * wide), np.uint8)
    for r in range(h * tall):
        for c in range(w * wide):
            out[r, c] = picture[r // tall, c // wide]
    return out
