import numpy as np


def moving_average(x: np.ndarray, window: int) -> np.ndarray:
    """The mean of each run of `window` values that fits inside `x`."""
    sums = np.concatenate([[0.0], x])
    sums = np.cumsum(sums)
    later = sums[window:]
    earlier = sums[:-window]
    return (later - earlier) / window
