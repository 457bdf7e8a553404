import numpy as np


def daily_peaks(days: np.ndarray, readings: np.ndarray) -> np.ndarray:
    n, d = readings.shape
    peaks, count = np.zeros((n, d), np.int32), 0
    for i in range(n):
        is_new = i == 0 or days[i] != days[i - 1]
        if is_new:
            count += 1
        for c in range(d):
            if is_new or readings[i, c] > peaks[count - 1, c]:
                peaks[count - 1, c] = readings[i, c]
    return peaks[:count]
