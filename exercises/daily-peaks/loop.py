import numpy as np


def daily_peaks(days: np.ndarray, readings: np.ndarray) -> np.ndarray:
    peaks = [readings[0]]
    for i in range(1, len(days)):
        if days[i] == days[i - 1]:
            peaks[-1] = max(peaks[-1], readings[i])
        else:
            peaks.append(readings[i])
    return np.array(peaks)
