import numpy as np


def row_peaks(table: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """The largest of the first `lengths[r]` values of each row r."""
    raise NotImplementedError("make a mask of the real values, and hide the others")
