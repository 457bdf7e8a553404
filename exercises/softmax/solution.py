import numpy as np


def softmax(x: np.ndarray) -> np.ndarray:
    """Turns each row into positive numbers that add up to 1."""
    top = x.max(axis=1)
    e = np.exp(x - top[:, None])
    total = e.sum(axis=1)
    return e / total[:, None]
