import numpy as np


def solve(field: np.ndarray, k: int) -> int:
    """How many cells are alive after `k` generations."""
    h, w = field.shape
    padded = np.zeros((h + 2, w + 2), np.uint8)
    padded[1:-1, 1:-1] = field
    for _ in range(k):
        n = np.zeros((h, w), np.uint8)
        for r, c in [(0, 0), (0, 1), (0, 2), (1, 0), (1, 2), (2, 0), (2, 1), (2, 2)]:
            n += padded[r : r + h, c : c + w]
        alive = padded[1:-1, 1:-1]
        alive[:] = (n == 3) | ((n == 2) & (alive == 1))
    return int(padded.sum())
