import numpy as np


def daily_peaks(days: np.ndarray, readings: np.ndarray) -> np.ndarray:
    """The highest reading of each day that has any."""
    raise NotImplementedError("find where each day starts, and reduce each piece")
