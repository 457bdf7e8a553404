import numpy as np


def run_lengths(x: np.ndarray) -> np.ndarray:
    lengths = [1]
    for i in range(1, len(x)):
        if x[i] == x[i - 1]:
            lengths[-1] += 1
        else:
            lengths.append(1)
    return np.array(lengths)
