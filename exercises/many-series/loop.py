import numpy as np


def levels(flows: np.ndarray, capacity: float) -> np.ndarray:
    days, tanks = flows.shape
    out = np.zeros((days, tanks))
    for tank in range(tanks):
        level = 0.0
        for day in range(days):
            level = min(max(level + flows[day, tank], 0), capacity)
            out[day, tank] = level
    return out
