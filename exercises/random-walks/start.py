import numpy as np


def first_arrival(steps: np.ndarray, distance: int) -> np.ndarray:
    """The number of steps until each walker is `distance` away, or 0."""
    raise NotImplementedError("add up the steps, and find the first place that is far enough")
