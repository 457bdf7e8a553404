import numpy as np


def dither(picture: np.ndarray, pattern: np.ndarray) -> np.ndarray:
    """Where the picture is greater than the pattern, laid over it again and again."""
    (h, w), (a, b) = picture.shape, pattern.shape
    # One more copy along each axis covers what is left over.
    cover = np.tile(pattern, (h // a + 1, w // b + 1))
    return picture > cover[:h, :w]
