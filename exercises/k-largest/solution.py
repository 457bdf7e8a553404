import numpy as np


def k_largest(x: np.ndarray, k: int) -> np.ndarray:
    """The `k` largest values of each row, with the largest first."""
    largest = np.partition(x, -k, axis=1)[:, -k:]  # in any order
    return np.sort(largest, axis=1)[:, ::-1]
