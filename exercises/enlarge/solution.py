import numpy as np


def enlarge(picture: np.ndarray, tall: int, wide: int) -> np.ndarray:
    """The picture, with a block of `tall` by `wide` pixels for each pixel."""
    # Columns first: the second step then copies whole rows.
    wider = picture.repeat(wide, axis=1)
    return wider.repeat(tall, axis=0)
