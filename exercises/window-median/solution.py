import numpy as np
from numpy.lib.stride_tricks import sliding_window_view


def window_median(x: np.ndarray, reach: int) -> np.ndarray:
    """The median of each run of `2 * reach + 1` values that fits inside `x`."""
    windows = sliding_window_view(x, 2 * reach + 1)
    return np.median(windows, axis=1)
