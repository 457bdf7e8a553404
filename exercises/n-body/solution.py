import numpy as np


def pulls(places: np.ndarray, masses: np.ndarray) -> np.ndarray:
    """The pull of all the other bodies on each body."""
    gaps = places[None, :, :] - places[:, None, :]  # from body i to body j
    squares = np.einsum("ijk,ijk->ij", gaps, gaps)
    np.fill_diagonal(squares, np.inf)
    return np.einsum("ijk,ij->ik", gaps, masses / (squares * np.sqrt(squares)))
