import numpy as np


def diffuse(plate: np.ndarray, rate: float) -> None:
    h, w = plate.shape
    old = plate.copy()
    for r in range(1, h - 1):
        for c in range(1, w - 1):
            around = old[r - 1, c] + old[r + 1, c]
            around += old[r, c - 1] + old[r, c + 1]
            plate[r, c] += rate * (around - 4 * old[r, c])
