import numpy as np


def daily_peaks(days: np.ndarray, readings: np.ndarray) -> np.ndarray:
    """For each day that has readings, the highest one of each sensor."""
    later_starts = np.flatnonzero(days[1:] != days[:-1]) + 1
    starts = np.concatenate([[0], later_starts])
    return np.maximum.reduceat(readings, starts, axis=0)
