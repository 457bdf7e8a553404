import numpy as np


def squared_distances(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """The squared distance from each row of `a` to each row of `b`."""
    raise NotImplementedError("use a matrix product, and no array with three axes")
