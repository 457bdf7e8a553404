import numpy as np


def react(u: np.ndarray, v: np.ndarray, feed: float) -> tuple[np.ndarray, np.ndarray]:
    h, w = u.shape[0] - 2, u.shape[1] - 2
    new_u, new_v = np.zeros((h, w)), np.zeros((h, w))
    for r in range(1, h + 1):
        for c in range(1, w + 1):
            a, b = u[r, c], v[r, c]
            spread_u = u[r - 1, c] + u[r + 1, c] + u[r, c - 1] + u[r, c + 1] - 4 * a
            spread_v = v[r - 1, c] + v[r + 1, c] + v[r, c - 1] + v[r, c + 1] - 4 * b
            new_u[r - 1, c - 1] = a + 0.2 * spread_u - a * b * b + feed * (1 - a)
            new_v[r - 1, c - 1] = b + 0.1 * spread_v + a * b * b - feed * b
    return new_u, new_v
