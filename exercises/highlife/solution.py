import numpy as np


def rule(alive: np.ndarray, n: np.ndarray) -> None:
    """HighLife: survival with 2 or 3 neighbours, and birth with 3 or 6."""
    alive[:] = (n == 3) | ((n == 2) & (alive == 1)) | ((n == 6) & (alive == 0))
