# threshold, from chapter 1: Whole arrays and masks
#
# Turn a grey picture into a field of cells: 1 where a pixel is brighter than
# `level`, and 0 elsewhere. An array of true and false values is called a mask.
#
# Example
#   picture (2, 3)    level    answer (2, 3)
#    10  200  128     128      0  1  0
#   255  129    0              1  1  0
#
# The same job as a plain loop
#   def threshold(picture: np.ndarray, level: int) -> np.ndarray:
#       h, w = picture.shape
#       out = np.zeros((h, w), np.uint8)
#       for r in range(h):
#           for c in range(w):
#               if picture[r, c] > level:
#                   out[r, c] = 1
#       return out
#
# Check it with: veclife learn check threshold --lang numpy

import numpy as np


def threshold(picture: np.ndarray, level: int) -> np.ndarray:
    """1 where the picture is brighter than `level`, and 0 elsewhere."""
    raise NotImplementedError("make a mask, then turn it into numbers")
