import numpy as np


def known_means(x: np.ndarray) -> np.ndarray:
    """The mean of each column, without its NaNs."""
    # np.nanmean(x, axis=0) does all of this, and warns of a column with no reading.
    known = ~np.isnan(x)
    totals = np.where(known, x, 0).sum(axis=0)
    counts = known.sum(axis=0)
    return totals / np.where(counts > 0, counts, np.nan)
