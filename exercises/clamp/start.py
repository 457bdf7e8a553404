import numpy as np


def clamp(x: np.ndarray, low: float, high: float) -> np.ndarray:
    """`x`, with every value brought into the range from `low` to `high`."""
    raise NotImplementedError("one operation on the whole array")
