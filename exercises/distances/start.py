import numpy as np


def distances(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """The distance from each row of `a` to each row of `b`."""
    raise NotImplementedError("subtract every row from every row, by broadcasting")
