import numpy as np


def look_up(table: np.ndarray, alive: np.ndarray, n: np.ndarray) -> np.ndarray:
    """Each cell's next state, read from row `alive` and column `n` of `table`."""
    return table[alive, n]
