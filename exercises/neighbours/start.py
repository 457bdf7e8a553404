import numpy as np


def neighbours(padded: np.ndarray) -> np.ndarray:
    """How many live neighbours each cell has. The result has no border."""
    raise NotImplementedError("make eight views like padded[:-2, 1:-1], and add them")
