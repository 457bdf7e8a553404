import numpy as np


def fill_gaps(x: np.ndarray, spare: np.ndarray) -> np.ndarray:
    """`x`, with each negative value replaced by the one from `spare`."""
    raise NotImplementedError("choose between two whole arrays")
