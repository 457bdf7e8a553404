import numpy as np


def neighbours(padded: np.ndarray) -> np.ndarray:
    """How many live neighbours each cell has. The result has no border."""
    north = padded[:-2, 1:-1]
    south = padded[2:, 1:-1]
    west = padded[1:-1, :-2]
    east = padded[1:-1, 2:]
    north_west = padded[:-2, :-2]
    north_east = padded[:-2, 2:]
    south_west = padded[2:, :-2]
    south_east = padded[2:, 2:]
    return north + south + west + east + north_west + north_east + south_west + south_east
