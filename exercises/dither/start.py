import numpy as np


def dither(picture: np.ndarray, pattern: np.ndarray) -> np.ndarray:
    """Where the picture is greater than the pattern, laid over it again and again."""
    raise NotImplementedError("lay enough copies of the pattern, and cut them to size")
