import numpy as np


def wrap_border(padded: np.ndarray) -> None:
    """Fills the border with the cells from the opposite edges."""
    # Whole rows first and whole columns second: the columns then carry the corners.
    padded[0, :] = padded[-2, :]
    padded[-1, :] = padded[1, :]
    padded[:, 0] = padded[:, -2]
    padded[:, -1] = padded[:, 1]
