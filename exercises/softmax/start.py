import numpy as np


def softmax(x: np.ndarray) -> np.ndarray:
    """Turns each row into positive numbers that add up to 1."""
    raise NotImplementedError("reduce each row twice, and broadcast the results back")
