import numpy as np


def solve(field: np.ndarray, k: int) -> int:
    """How many cells are alive after `k` generations."""
    raise NotImplementedError("pad, step k times, count")
