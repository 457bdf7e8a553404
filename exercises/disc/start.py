import numpy as np


def disc(picture: np.ndarray, row: int, column: int, radius: int) -> np.ndarray:
    """The picture inside the disc, and 0 outside it."""
    raise NotImplementedError("make a mask from the row numbers and the column numbers")
