import numpy as np


def fill_forward(x: np.ndarray) -> np.ndarray:
    """`x`, with each NaN replaced by the last known value before it."""
    raise NotImplementedError("carry the position of the last known value forward")
