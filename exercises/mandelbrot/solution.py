import numpy as np


def escape_times(x: np.ndarray, y: np.ndarray, limit: int) -> np.ndarray:
    """For each point, the number of turns after which it is still inside."""
    c = x + 1j * y
    z, left = np.zeros_like(c), np.arange(len(c))
    counts = np.zeros(len(c), np.uint32)
    for _ in range(limit):
        z = z * z + c
        inside = np.abs(z) <= 2
        # The arrays shrink, so escaped points cost nothing more. That pays if `limit` is large.
        z, c, left = z[inside], c[inside], left[inside]
        counts[left] += 1
    return counts
