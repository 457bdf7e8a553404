import numpy as np


def nearest(queries: np.ndarray, points: np.ndarray) -> np.ndarray:
    """The distance from each query to its nearest point."""
    raise NotImplementedError("compare a few queries at a time with all the points")
