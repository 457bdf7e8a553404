import numpy as np


def transform(matrices: np.ndarray, vectors: np.ndarray) -> np.ndarray:
    """Each matrix times its own vector."""
    raise NotImplementedError("multiply the whole stack at once")
