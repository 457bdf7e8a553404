import numpy as np


def summed_area(picture: np.ndarray) -> np.ndarray:
    h, w = picture.shape
    table = np.zeros((h, w), np.uint32)
    for r in range(h):
        row_so_far = 0
        for c in range(w):
            row_so_far += int(picture[r, c])
            above = table[r - 1, c] if r > 0 else 0
            table[r, c] = above + row_so_far
    return table
