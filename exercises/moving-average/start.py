import numpy as np


def moving_average(x: np.ndarray, window: int) -> np.ndarray:
    """The mean of each run of `window` values that fits inside `x`."""
    raise NotImplementedError("subtract two views of a running sum")
