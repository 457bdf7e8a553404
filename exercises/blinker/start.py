import numpy as np


def step(old: np.ndarray) -> np.ndarray:
    """The generation after `old`. Cells beyond the edge are dead."""
    raise NotImplementedError("visit each cell, and write its fate into a new array")
