import numpy as np


def daily_peaks(days: np.ndarray, readings: np.ndarray) -> np.ndarray:
    """The highest reading of each day that has any."""
    later_starts = np.flatnonzero(days[1:] != days[:-1]) + 1
    starts = np.concatenate([[0], later_starts])
    return np.maximum.reduceat(readings, starts)
