import numpy as np


def centre_columns(x: np.ndarray) -> np.ndarray:
    """`x`, with the mean of each column taken away from that column."""
    raise NotImplementedError("find all the means at once, then subtract them")
