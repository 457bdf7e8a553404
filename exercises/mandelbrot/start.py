import numpy as np


def escape_times(x: np.ndarray, y: np.ndarray, limit: int) -> np.ndarray:
    """For each point, the number of turns after which it is still inside."""
    raise NotImplementedError("loop over the turns, and not over the points")
