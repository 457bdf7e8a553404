import numpy as np


def wrap_border(padded: np.ndarray) -> None:
    h, w = padded.shape[0] - 2, padded.shape[1] - 2
    for r in range(h + 2):
        for c in range(w + 2):
            if r in (0, h + 1) or c in (0, w + 1):
                padded[r, c] = padded[(r - 1) % h + 1, (c - 1) % w + 1]
