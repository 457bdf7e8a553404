import numpy as np


def wrap_border(padded: np.ndarray) -> None:
    """Fills the border with the cells from the opposite edges."""
    raise NotImplementedError("copy each edge into the border on the opposite side")
