import numpy as np


def daily_peaks(days: np.ndarray, readings: np.ndarray) -> np.ndarray:
    """For each day that has readings, the highest one of each sensor."""
    raise NotImplementedError("find where each day starts, and reduce each piece")
