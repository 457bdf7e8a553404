import numpy as np


def group_sums(values: np.ndarray, groups: np.ndarray, count: int) -> np.ndarray:
    sums = np.zeros(count)
    for i in range(len(values)):
        sums[groups[i]] += values[i]
    return sums
