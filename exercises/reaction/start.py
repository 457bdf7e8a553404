import numpy as np


def react(u: np.ndarray, v: np.ndarray, feed: float) -> tuple[np.ndarray, np.ndarray]:
    """The next `u` and `v`, inside the border."""
    raise NotImplementedError("spread each array, and make them react")
