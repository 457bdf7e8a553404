import numpy as np


def disc(picture: np.ndarray, row: int, column: int, radius: int) -> np.ndarray:
    """The picture inside the disc, and 0 outside it."""
    h, w = picture.shape
    down = np.arange(h)[:, None] - row  # (h, 1)
    across = np.arange(w) - column  # (w,)
    return np.where(down**2 + across**2 <= radius**2, picture, 0)
