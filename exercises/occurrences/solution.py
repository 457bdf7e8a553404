import numpy as np


def occurrences(ids: np.ndarray) -> np.ndarray:
    """For each value, how many times it occurs in `ids`."""
    _, places, counts = np.unique(ids, return_inverse=True, return_counts=True)
    return counts[places]
