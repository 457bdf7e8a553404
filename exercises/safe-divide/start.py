import numpy as np


def shares(totals: np.ndarray, counts: np.ndarray) -> np.ndarray:
    """Each total divided by its count, or 0 where the count is 0."""
    raise NotImplementedError("divide only where the count is above 0")
