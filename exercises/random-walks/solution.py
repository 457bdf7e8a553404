import numpy as np


def first_arrival(steps: np.ndarray, distance: int) -> np.ndarray:
    """The number of steps until each walker is `distance` away, or 0."""
    far = np.abs(steps.cumsum(axis=1)) >= distance
    return np.where(far.any(axis=1), far.argmax(axis=1) + 1, 0)
