# clamp, from chapter 1: Whole arrays and masks
#
# Bring every value into the range from `low` to `high`. The loop below does this
# one cell at a time. Get the same answer with an operation on the whole array.
#
# Example
#   x (2, 3)         low    high    answer (2, 3)
#    -7  0.5    2    -2     3        -2  0.5    2
#     4   -1    9                     3   -1    3
#
# The same job as a plain loop
#   def clamp(x: np.ndarray, low: float, high: float) -> np.ndarray:
#       h, w = x.shape
#       out = np.zeros((h, w))
#       for r in range(h):
#           for c in range(w):
#               out[r, c] = min(max(x[r, c], low), high)
#       return out
#
# Check it with: veclife learn check clamp --lang numpy

import numpy as np


def clamp(x: np.ndarray, low: float, high: float) -> np.ndarray:
    """`x`, with every value brought into the range from `low` to `high`."""
    raise NotImplementedError("one operation on the whole array")
# My first try.
