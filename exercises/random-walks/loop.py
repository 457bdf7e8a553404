import numpy as np


def first_arrival(steps: np.ndarray, distance: int) -> np.ndarray:
    walkers, time = steps.shape
    out = np.zeros(walkers, np.intp)
    for i in range(walkers):
        place = 0
        for t in range(time):
            place += steps[i, t]
            if out[i] == 0 and abs(place) >= distance:
                out[i] = t + 1
    return out
