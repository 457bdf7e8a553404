import numpy as np


def run_lengths(x: np.ndarray) -> np.ndarray:
    """The length of each run of equal values."""
    # A change between positions i and i + 1 starts a run at i + 1.
    starts = np.flatnonzero(x[1:] != x[:-1]) + 1
    edges = np.concatenate([[0], starts, [len(x)]])
    return np.diff(edges)
