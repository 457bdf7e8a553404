import numpy as np


def enlarge(picture: np.ndarray, tall: int, wide: int) -> np.ndarray:
    """The picture, with a block of `tall` by `wide` pixels for each pixel."""
    raise NotImplementedError("repeat along one axis, and then along the other")
