import numpy as np


def window_median(x: np.ndarray, reach: int) -> np.ndarray:
    """The median of each run of `2 * reach + 1` values that fits inside `x`."""
    raise NotImplementedError("make a table of windows, and reduce each row")
