import numpy as np


def count_too_bright(a: np.ndarray, b: np.ndarray) -> int:
    """How many pixels pass 255 when the two pictures are added."""
    raise NotImplementedError("add the pictures, compare, and count")
