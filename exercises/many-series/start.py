import numpy as np


def levels(flows: np.ndarray, capacity: float) -> np.ndarray:
    """The level of each tank after each day."""
    raise NotImplementedError("loop over the days, and do all the tanks at once")
