import numpy as np


def occurrences(ids: np.ndarray) -> np.ndarray:
    """For each value, how many times it occurs in `ids`."""
    raise NotImplementedError("count each different id once, and give every order its count")
