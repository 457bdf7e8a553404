import numpy as np


def count_too_bright(a: np.ndarray, b: np.ndarray) -> int:
    """How many pixels pass 255 when the two pictures are added."""
    total = a.astype(np.uint16) + b.astype(np.uint16)
    return int(np.count_nonzero(total > 255))
