import numpy as np


def pulls(places: np.ndarray, masses: np.ndarray) -> np.ndarray:
    """The pull of all the other bodies on each body."""
    raise NotImplementedError("work on all pairs, but keep each body from pulling itself")
