import numpy as np


def squared_distances(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """The squared distance from each row of `a` to each row of `b`."""
    squares = (a * a).sum(axis=1)[:, None] + (b * b).sum(axis=1) - 2 * (a @ b.T)
    # Large, nearly equal numbers cancel here. For points far from 0, subtract their mean first.
    return np.maximum(squares, 0)
