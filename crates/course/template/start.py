import numpy as np


def squares(x: np.ndarray, floor: float) -> np.ndarray:
    raise NotImplementedError
