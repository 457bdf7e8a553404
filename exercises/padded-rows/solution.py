import numpy as np


def row_peaks(table: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """The largest of the first `lengths[r]` values of each row r."""
    real = np.arange(table.shape[1]) < lengths[:, None]  # (h, w)
    return np.where(real, table, -np.inf).max(axis=1)
