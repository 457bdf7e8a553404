import numpy as np


def nearest_centre(points: np.ndarray, centres: np.ndarray) -> np.ndarray:
    """For each point, the row number of its nearest centre."""
    points = points[:, None, :]
    squares = ((points - centres) ** 2).sum(axis=2)
    return squares.argmin(axis=1)
