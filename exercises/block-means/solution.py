import numpy as np


def block_means(picture: np.ndarray, size: int) -> np.ndarray:
    """The mean of each whole block of `size` by `size` pixels."""
    h, w = picture.shape[0] // size, picture.shape[1] // size
    whole = picture[: h * size, : w * size]
    # The axes: a block's row, a row inside it, a block's column, a column inside it.
    blocks = whole.reshape(h, size, w, size)
    return blocks.mean(axis=(1, 3))
