import numpy as np


def squares(x: np.ndarray, floor: float) -> np.ndarray:
    return np.maximum(x, floor) ** 2
