import numpy as np


def nearest_centre(points: np.ndarray, centres: np.ndarray) -> np.ndarray:
    """For each point, the row number of its nearest centre."""
    raise NotImplementedError("make a table of distances, then reduce each row")
