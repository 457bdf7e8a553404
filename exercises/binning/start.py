import numpy as np


def bins(x: np.ndarray, edges: np.ndarray) -> np.ndarray:
    """For each value, how many edges are at most that value."""
    raise NotImplementedError("search the sorted edges")
