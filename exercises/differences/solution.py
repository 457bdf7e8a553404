import numpy as np


def differences(x: np.ndarray) -> np.ndarray:
    """The change from each value to the next one."""
    later = x[1:]
    earlier = x[:-1]
    return later - earlier
