import numpy as np


def bins(x: np.ndarray, edges: np.ndarray) -> np.ndarray:
    """For each value, how many edges are at most that value."""
    return np.searchsorted(edges, x, side="right")
