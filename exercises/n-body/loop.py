import numpy as np


def pulls(places: np.ndarray, masses: np.ndarray) -> np.ndarray:
    n, d = places.shape
    out = np.zeros((n, d))
    for i in range(n):
        for j in range(n):
            if i != j:
                square = 0.0
                for k in range(d):
                    square += (places[j, k] - places[i, k]) ** 2
                for k in range(d):
                    out[i, k] += masses[j] * (places[j, k] - places[i, k]) / square**1.5
    return out
