import numpy as np


def react(u: np.ndarray, v: np.ndarray, feed: float) -> tuple[np.ndarray, np.ndarray]:
    """The next `u` and `v`, inside the border."""

    def spread(x: np.ndarray) -> np.ndarray:
        return x[:-2, 1:-1] + x[2:, 1:-1] + x[1:-1, :-2] + x[1:-1, 2:] - 4 * x[1:-1, 1:-1]

    a, b = u[1:-1, 1:-1], v[1:-1, 1:-1]
    reaction = a * b * b
    new_u = a + 0.2 * spread(u) - reaction + feed * (1 - a)
    new_v = b + 0.1 * spread(v) + reaction - feed * b
    return new_u, new_v
