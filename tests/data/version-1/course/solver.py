# solver, from chapter 2: Views and shifts
#
# Put it all together, from memory: run Conway's Life for `k` generations, and
# count the live cells. Cells beyond the edge are dead. A loop over the
# generations is fine.
#
# Example
#   field (3, 4)    k    answer
#   1  1  0  0      2    4
#   1  0  0  0
#   0  0  0  1
#
# The same job as a plain loop
#   def solve(field: np.ndarray, k: int) -> int:
#       h, w = field.shape
#       for _ in range(k):
#           old, field = field, np.zeros((h, w), np.uint8)
#           for r in range(h):
#               for c in range(w):
#                   n = 0
#                   for i in range(max(r - 1, 0), min(r + 2, h)):
#                       for j in range(max(c - 1, 0), min(c + 2, w)):
#                           if (i, j) != (r, c):
#                               n += old[i, j]
#                   field[r, c] = n == 3 or (n == 2 and old[r, c] == 1)
#       return sum(int(cell) for cell in field.flat)
#
# Check it with: veclife learn check solver --lang numpy

import numpy as np


def solve(field: np.ndarray, k: int) -> int:
    """How many cells are alive after `k` generations."""
    raise NotImplementedError("pad, step k times, count")
