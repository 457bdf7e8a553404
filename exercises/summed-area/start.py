import numpy as np


def summed_area(picture: np.ndarray) -> np.ndarray:
    """Each entry is the sum of the rectangle from the top left corner to it."""
    raise NotImplementedError("one running sum along each axis")
