import numpy as np


def summed_area(picture: np.ndarray) -> np.ndarray:
    """Each entry is the sum of the rectangle from the top left corner to it."""
    table = picture.astype(np.uint32)
    table = table.cumsum(axis=0)
    table = table.cumsum(axis=1)
    return table
