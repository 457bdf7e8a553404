import numpy as np


def k_largest(x: np.ndarray, k: int) -> np.ndarray:
    """The `k` largest values of each row, with the largest first."""
    raise NotImplementedError("sort each row, or only its largest values")
