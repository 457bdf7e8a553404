import numpy as np


def fill_forward(x: np.ndarray) -> np.ndarray:
    """`x`, with each NaN replaced by the last known value before it."""
    # A gap at the start points to position 0, which is NaN itself.
    places = np.where(np.isnan(x), 0, np.arange(len(x)))
    # Positions only rise, so the highest so far is the latest.
    return x[np.maximum.accumulate(places)]
