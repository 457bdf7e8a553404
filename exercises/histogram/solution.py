import numpy as np


def histogram(x: np.ndarray, bins: int) -> np.ndarray:
    """How many times each number from 0 to `bins - 1` occurs in `x`."""
    counts = np.zeros(bins, int)
    # np.bincount(x.ravel(), minlength=bins) does all of this in one call.
    np.add.at(counts, x, 1)
    return counts
