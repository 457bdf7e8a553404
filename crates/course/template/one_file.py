import numpy as np


def inputs(n: int, rng: np.random.Generator) -> tuple[np.ndarray, float]:
    return rng.uniform(-9, 9, (n, n + 1)), 2.0


# Students see this function. Its description is the task.
def squares(x: np.ndarray, floor: float) -> np.ndarray:
    """Raise each value of `x` to at least `floor`, and then square it."""
    out = np.zeros(x.shape)
    for r, c in np.ndindex(x.shape):
        out[r, c] = max(float(x[r, c]), floor) ** 2
    return out


# You may leave this out.
def solution(x: np.ndarray, floor: float) -> np.ndarray:
    return np.maximum(x, floor) ** 2
