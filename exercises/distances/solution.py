import numpy as np


def distances(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """The distance from each row of `a` to each row of `b`."""
    a = a[:, None, :]
    b = b[None, :, :]
    gaps = a - b  # (n, m, d)
    return np.sqrt((gaps**2).sum(axis=2))
