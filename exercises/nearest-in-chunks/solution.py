import numpy as np


def nearest(queries: np.ndarray, points: np.ndarray) -> np.ndarray:
    """The distance from each query to its nearest point."""
    out = np.zeros(len(queries))
    for start in range(0, len(queries), 50):
        gaps = queries[start : start + 50, None, :] - points  # (50, m, d)
        out[start : start + 50] = np.einsum("ijk,ijk->ij", gaps, gaps).min(axis=1)
    return np.sqrt(out)
