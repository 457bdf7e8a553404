import numpy as np


def threshold(picture: np.ndarray, level: int) -> np.ndarray:
    """1 where the picture is brighter than `level`, and 0 elsewhere."""
    mask = picture > level
    return mask.astype(np.uint8)
