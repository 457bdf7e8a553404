import numpy as np


def group_sums(values: np.ndarray, groups: np.ndarray, count: int) -> np.ndarray:
    """The sum of the values in each group."""
    sums = np.zeros(count)
    for i in range(len(values)):
        sums[groups[i]] += values[i]
    return sums
