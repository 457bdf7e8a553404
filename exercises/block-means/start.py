import numpy as np


def block_means(picture: np.ndarray, size: int) -> np.ndarray:
    """The mean of each whole block of `size` by `size` pixels."""
    raise NotImplementedError("split each axis in two, and reduce the inner parts")
