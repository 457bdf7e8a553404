import numpy as np


def known_means(x: np.ndarray) -> np.ndarray:
    """The mean of each column, without its NaNs."""
    raise NotImplementedError("add up the known readings, and count them")
