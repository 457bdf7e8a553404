import numpy as np


def diffuse(plate: np.ndarray, rate: float) -> None:
    """One time step. The outermost points are walls, and do not change."""
    raise NotImplementedError("compute the change from five views, then add it")
