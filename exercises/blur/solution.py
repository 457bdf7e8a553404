import numpy as np


def blur(picture: np.ndarray) -> np.ndarray:
    """The mean of each pixel's 3x3 block. Pixels beyond the edge count as 0."""
    h, w = picture.shape
    padded = np.zeros((h + 2, w + 2))
    padded[1:-1, 1:-1] = picture
    # A loop over nine views is still vectorised: each turn adds a whole array.
    total = np.zeros((h, w))
    for r in range(3):
        for c in range(3):
            total += padded[r : r + h, c : c + w]
    return total / 9
