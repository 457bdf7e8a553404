import numpy as np


def blur(picture: np.ndarray) -> np.ndarray:
    """The mean of each pixel's 3x3 block. Pixels beyond the edge count as 0."""
    raise NotImplementedError("pad the picture, add nine views of it, and divide")
