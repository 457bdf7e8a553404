import numpy as np


def clamp(x: np.ndarray, low: float, high: float) -> np.ndarray:
    """`x`, with every value brought into the range from `low` to `high`."""
    return np.clip(x, low, high)
