import numpy as np


def centre_columns(x: np.ndarray) -> np.ndarray:
    """`x`, with the mean of each column taken away from that column."""
    means = x.mean(axis=0)
    return x - means
