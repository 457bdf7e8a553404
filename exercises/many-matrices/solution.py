import numpy as np


def transform(matrices: np.ndarray, vectors: np.ndarray) -> np.ndarray:
    """Each matrix times its own vector."""
    # The same as (matrices @ vectors[:, :, None])[:, :, 0].
    return np.einsum("pij,pj->pi", matrices, vectors)
