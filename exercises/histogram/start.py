import numpy as np


def histogram(x: np.ndarray, bins: int) -> np.ndarray:
    """How many times each number from 0 to `bins - 1` occurs in `x`."""
    raise NotImplementedError("let each value choose the counter that it adds to")
