import numpy as np


def diffuse(plate: np.ndarray, rate: float) -> None:
    """One time step. The outermost points are walls, and do not change."""
    around = plate[:-2, 1:-1] + plate[2:, 1:-1] + plate[1:-1, :-2] + plate[1:-1, 2:]
    change = around - plate[1:-1, 1:-1] * 4
    plate[1:-1, 1:-1] += rate * change
