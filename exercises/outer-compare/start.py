import numpy as np


def beats(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """A table that says whether `a[i]` is greater than `b[j]`."""
    raise NotImplementedError("compare a column with a row")
