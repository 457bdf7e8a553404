import numpy as np


def differences(x: np.ndarray) -> np.ndarray:
    """The change from each value to the next one."""
    raise NotImplementedError("subtract one view from another")
