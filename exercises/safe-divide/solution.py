import numpy as np


def shares(totals: np.ndarray, counts: np.ndarray) -> np.ndarray:
    """Each total divided by its count, or 0 where the count is 0."""
    # Without `out`, the cells that are skipped would hold whatever was in that memory.
    return np.floor_divide(totals, counts, out=np.zeros_like(totals), where=counts > 0)
