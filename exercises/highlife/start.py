import numpy as np


def rule(alive: np.ndarray, n: np.ndarray) -> None:
    """HighLife: survival with 2 or 3 neighbours, and birth with 3 or 6."""
    raise NotImplementedError("join masks, and write the result into `alive`")
