import numpy as np


def group_sums(values: np.ndarray, groups: np.ndarray, count: int) -> np.ndarray:
    """The sum of the values in each group."""
    raise NotImplementedError("let each value choose the sum that it adds to")
