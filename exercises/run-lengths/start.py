import numpy as np


def run_lengths(x: np.ndarray) -> np.ndarray:
    """The length of each run of equal values."""
    raise NotImplementedError("find where the runs start, and how far apart that is")
