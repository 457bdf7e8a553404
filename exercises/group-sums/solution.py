import numpy as np


def group_sums(values: np.ndarray, groups: np.ndarray, count: int) -> np.ndarray:
    """The sum of the values in each group."""
    return np.bincount(groups, weights=values, minlength=count)
